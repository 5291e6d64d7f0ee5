// Changes that reach the window cell by cell.
#include <random>

#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Builder;

void change(Builder& builder, const Int3& cell, const Contents& contents) {
  const BlockChange one{cell, contents};
  while (builder.manager.apply({.blocks = {&one, 1}}, Author::kWorld) != EditResult::kDone) {
    builder.step();
  }
}

}  // namespace

TEST_CASE("a patched window draws what one that was loaded afresh draws") {
  const bool effects = GENERATE(true, false);
  const unsigned types = GENERATE(3, kBuiltInTypes - 1);
  CAPTURE(effects, types);
  std::mt19937 rng(types);
  const Int3 home{-481, 40, -360}, eye{home.x - 14, home.y + 30, home.z + 30};
  Builder builder(test::blank_flash(4 << 20), {5, eye, 100}, effects);
  builder.settle();
  const auto draw = [&](Builder& in) {
    in.world->look.effects = effects ? Look{}.effects : 0;
    return in.world->draw(eye, degrees(-40));
  };
  const auto untouched = draw(builder);

  const auto within = [&](int reach) { return std::uniform_int_distribution(-reach, reach)(rng); };
  for (int n = 0; n < 6000; ++n) {
    const auto cube = static_cast<Block>((kBuiltInTypes - 1 - rng() % types) | (rng() & kBuilt));
    const Custom custom{0, rng() % 2 == 0 ? design::kStairs : design::kFlower,
                        static_cast<std::uint8_t>(rng() % 4), blocks::kPlanks};
    const std::array<Contents, 6> choices{
        {{}, {}, {cube}, {blocks::kWater}, {kAir, custom}, {blocks::kWater, custom}}};
    const Contents& contents = choices[rng() % choices.size()];
    const Int3 at{home.x + within(20), home.y + within(20), home.z + within(20)};
    // Now and then a whole brick, which goes back to being uniform.
    for (int i = 0; i < (n % 60 == 0 ? 64 : 1); ++i) {
      change(builder,
             n % 60 != 0 ? at
                         : Int3{(at.x & -4) + i % 4, (at.y & -4) + i / 16, (at.z & -4) + i / 4 % 4},
             contents);
    }
    if (n % 50 == 0) builder.world->follow(builder.outlook);
  }
  Builder reopened(builder.save(), builder.outlook, effects);
  builder.settle();
  reopened.settle();
  CHECK((draw(builder) != untouched));
  CHECK((draw(builder) == draw(reopened)));
}

TEST_CASE("changing a cell writes a few words of the window, and not its chunk") {
  const Int3 at{-7, Probe(5).ground(-7, 20), 20};
  Builder builder(test::blank_flash(), {5, at, 16});
  builder.settle();
  builder.get(at);
  const std::uint32_t first =
      builder.world->loader.window().tables().region_nodes - regs::ram::kBase;
  const std::vector<std::uint8_t> before = builder.world->ram;
  change(builder, at, {blocks::kGold});
  CHECK(builder.shown(at) != blocks::kGold);
  builder.world->follow(builder.outlook);
  CHECK(builder.shown(at) == blocks::kGold);
  int bytes = 0;
  for (std::size_t i = first; i < before.size(); ++i) bytes += before[i] != builder.world->ram[i];
  CHECK(bytes <= 16 + 4);  // a brick's node, a palette's entry and two indices
}

TEST_CASE("a flood of the world's changes is shown over some frames, but an edit at once") {
  Builder builder(test::flash_with(WorldSettings::empty_space()), {0, {}, 100});
  builder.settle();
  const auto cell = [](int n) { return Int3{n % 8 * 16 - 64, n / 8 % 16, n / 128}; };
  constexpr int kChanges = 8 * 16 * 16;
  const Int3 edit{0, 20, 0};
  builder.get(edit);
  for (int n = 0; n < 8; ++n) builder.get(cell(n));
  for (int n = 0; n < kChanges; ++n) change(builder, cell(n), {blocks::kRed});
  builder.set(edit, {blocks::kGold});
  int frames = 0;
  for (int shown = 0; shown < kChanges; ++frames) {
    builder.world->follow(builder.outlook);
    REQUIRE(builder.shown(edit) == blocks::kGold);
    shown = 0;
    for (int n = 0; n < kChanges; ++n) shown += builder.shown(cell(n)) == blocks::kRed;
    REQUIRE(frames < 10);
  }
  CHECK(frames == 5);
}
