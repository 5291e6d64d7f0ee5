// Custom blocks and recipes, from an edit to what the raycaster reads.
#include <random>

#include "engine/render/daylight.hpp"
#include "tests/engine/building.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;
using test::Builder;

constexpr WorldSettings kSpace = WorldSettings::empty_space();
constexpr test::Outlook kAtOrigin{0, {}, 48};

Contents custom(std::uint8_t design, std::uint8_t turn, Block block, Block round_it = kAir) {
  return {round_it, Custom{0, design, turn, block}};
}

// The texels of a block that are not as its design says.
int wrong_texels(const Builder& builder, Int3 at, const Design& shape, const Contents& contents) {
  const Custom placed = contents.custom.value_or(Custom{});
  int wrong = 0;
  for (int i = 0; i < 512; ++i) {
    const int x = i % 8, y = i / 64, z = i / 8 % 8;
    Block wanted = turned_cell(shape, placed.turn, x, y, z);
    if (wanted == kAir) wanted = contents.cube;
    if (wanted == Design::kInherit) wanted = placed.block;
    const auto found = builder.world->reader().texel({8 * at.x + x, 8 * at.y + y, 8 * at.z + z});
    wrong += found != std::pair{builder.manager.catalogue().types.optical_kind(wanted), wanted};
  }
  return wrong;
}

}  // namespace

TEST_CASE("a custom block shows in each turn, in its own material, dry or under water") {
  Builder builder(test::flash_with(kSpace), kAtOrigin);
  for (std::uint8_t turn = 0; turn < 4; ++turn) {
    for (const Block block : {blocks::kBrick, blocks::kGlass}) {
      for (const Block round_it : {kAir, Block{blocks::kWater}}) {
        const Int3 at{-3 * turn, block % 4, round_it};
        const Contents contents = custom(design::kStairs, turn, block, round_it);
        REQUIRE(builder.set(at, contents) == EditResult::kDone);
        builder.settle();
        CAPTURE(turn, block, round_it);
        CHECK(wrong_texels(builder, at, built_in_design(design::kStairs), contents) == 0);
        CHECK(builder.world->loader.window().is_tangible(at));
      }
    }
  }
}

TEST_CASE("all of a world's 192 designs show at once") {
  std::mt19937 random(1);
  std::vector<Design> designs(kMostDesigns - kFirstOwnDesign);
  const auto flash = test::flash_with(kSpace, [&](auto put) {
    for (std::size_t i = 0; i < designs.size(); ++i) {
      for (Block& cell : designs[i].cells) cell = random() % 2 * (blocks::kStone + random() % 8);
      put(storage::Key::design(kFirstOwnDesign + i), designs[i]);
    }
  });
  Builder builder(flash, kAtOrigin);
  const auto place_of = [](int i) { return Int3{i % 20 - 10, 0, i / 20}; };
  const auto contents_of = [](int i) { return custom(kFirstOwnDesign + i, i % 4, blocks::kRed); };
  for (int i = 0; i < std::ssize(designs); ++i) builder.set(place_of(i), contents_of(i));
  builder.settle();
  for (int i = 0; i < std::ssize(designs); ++i) {
    CHECK(wrong_texels(builder, place_of(i), designs[i], contents_of(i)) == 0);
  }
}

TEST_CASE("a chunk gives its section back each time that it is replaced") {
  Builder builder(test::flash_with(kSpace), kAtOrigin);
  builder.settle();
  Contents last;
  for (int edit = 0; edit < 700; ++edit) {  // more than there are pages
    builder.set({}, last = custom(design::kGate, edit % 2, blocks::kPlanks));
    builder.step();
  }
  CHECK(wrong_texels(builder, {}, built_in_design(design::kGate), last) == 0);
}

TEST_CASE("far away, or with no effects, a bulky design is a cube and a slight one is nothing") {
  const bool effects = GENERATE(true, false);
  Builder builder(test::flash_with(kSpace), {0, {}, 96}, effects);
  builder.set({0, 0, 0}, custom(design::kStairs, 0, blocks::kBrick));
  builder.set({4, 0, 0}, custom(design::kFlower, 0, blocks::kRed));
  builder.settle();
  const int ring = effects ? 1 : 0;
  CHECK(builder.shown({0, 0, 0}, ring) == blocks::kBrick);
  CHECK(builder.shown({4, 0, 0}, ring) == kAir);
}

TEST_CASE("glass can be aimed at, and water cannot") {
  Builder builder(test::flash_with(kSpace), kAtOrigin);
  builder.set({1, 2, 3}, {blocks::kGlass});
  builder.set({2, 2, 3}, {blocks::kWater});
  builder.settle();
  const Window& window = builder.world->loader.window();
  CHECK(window.is_tangible({1, 2, 3}));
  CHECK_FALSE(window.is_tangible({2, 2, 3}));
  CHECK_FALSE(window.is_tangible({3, 2, 3}));
}

TEST_CASE("a blend's colour and noise lie between its materials', by weight") {
  const auto entry = [](std::uint8_t bark, std::uint8_t snow) {
    return colour_entry(blend({{{Material::kBark, bark}, {Material::kSnow, snow}}}));
  };
  const auto mean = [&](auto part) { return (3.0 * part(entry(1, 0)) + part(entry(0, 1))) / 4; };
  const auto red = [](const ColourEntry& of) { return of.side >> 11; };
  const auto grain = [](const ColourEntry& of) { return of.recipe & 31; };
  CHECK(red(entry(3, 1)) == Approx(mean(red)).margin(1));
  CHECK(grain(entry(3, 1)) == Approx(mean(grain)).margin(0.5));
  CHECK(grain(entry(1, 0)) > 4 * grain(entry(0, 1)));
}

TEST_CASE("the sun rises in the east and sets in the west, and the light never jumps") {
  const auto at = [](int minute) { return daylight_at(time_of_day(minute)); };
  const auto ground = [&](int minute) {
    return int(at(minute).shade(0xC0C0C0, {0, 1 << 30, 0}) >> 8 & 255);
  };
  CHECK(at(7 * 60).sun.x > 0);
  CHECK(at(17 * 60).sun.x < 0);
  CHECK(ground(12 * 60) > 2 * ground(0));
  for (int minute = 0; minute < kMinutesPerDay; ++minute) {
    REQUIRE(at(minute).sun.y >= 0);
    REQUIRE(std::abs(ground((minute + 1) % kMinutesPerDay) - ground(minute)) <= 3);
  }
}
