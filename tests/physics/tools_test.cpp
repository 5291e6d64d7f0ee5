// Picking, the box's tools, and the clipboard.
#include <random>

#include "tests/physics/building_site.hpp"

namespace {

using namespace test;
using namespace control;

constexpr Block built(Block type) { return type | kBuilt; }

// With one type, one design and one coat of its own.
std::vector<std::uint8_t> small_model(std::uint32_t colour) {
  std::vector<std::uint8_t> bytes(4096);
  ClipWriter writer(bytes, {2, 1, 1});
  writer.add({kFirstOwnType});
  writer.add({kAir, Custom{0, kFirstOwnDesign, 0, kFirstOwnType, 1}});
  Design design;
  design.cells[5] = design.cells[6] = kFirstOwnType;
  writer.add_legend(std::array{BlockType{.top = colour, .side = colour}}, std::array{design},
                    std::array{Coat{0, Coat::Form::kPaint, 0, 6, blocks::kRed}});
  bytes.resize(writer.size());
  return bytes;
}

}  // namespace

TEST_CASE("a hut of 9 x 9 with a doorway takes seven actions") {
  BuildingSite site;
  site.set({-4, 0, -4}, {blocks::kGrass});
  site.use(kMark, {-4, 0, -4}, kUp);
  site.use(kMark, {4, -1, 4}, kUp);
  site.tools().selection().lengthen(&Int3::y, 5);
  site.press(kHollow);
  site.use(kMark, {0, 0, 4});
  site.use(kMark, {1, 3, 4});
  site.press(kClear);
  site.run_until_calm();
  CHECK(site.census({-9, -1, -9}, {9, 9, 9}).at(blocks::kBrick) == 9 * 9 * 7 - 7 * 7 * 5 - 8);
  CHECK(site.get({0, 5, 0}).cube == built(blocks::kBrick));
  CHECK(site.type_at({1, 2, 4}) == kAir);
}

TEST_CASE("a large fill goes on over many ticks while the player moves, unless they ask for more") {
  constexpr CellBox kBox{{-7, 3, 5}, {30, 40, 37}};
  BuildingSite site;
  const auto before = site.cells(kBox);
  site.mark(kBox.high, kBox.low);
  site.stand(-20, 0, -20);
  site.hold(kFill);
  site.hold(kForward, 5);
  CHECK(site.tools().is_busy());
  CHECK(site.feet().z < -20.1);
  site.hold(kCopy);
  CHECK((site.cells(kBox) == std::vector<Contents>(before.size(), {built(blocks::kBrick)})));
  CHECK(site.census(kBox.low - kUp, kBox.high + Int3{1, 1, 1}).at(blocks::kBrick) == 38 * 38 * 33);
  site.press(kUndo);
  CHECK((site.cells(kBox) == before));
}

TEST_CASE("the tools say what they lack, and change nothing") {
  BuildingSite site;
  const std::uint32_t edits = site.world().edits();
  const auto answer_to = [&](Controls control) {
    site.press(control);
    return std::string(site.tools().notice());
  };
  CHECK(answer_to(kFill) == "Mark two corners first");
  CHECK(answer_to(kPaste) == "Copy something first");
  site.mark({0, 9, 0}, {200, 209, 200});
  CHECK_THAT(answer_to(kFill), Catch::Contains("128 x 128 x 128"));
  site.mark({0, 9, 0}, {3, 12, 3});
  CHECK_THAT(answer_to(kCopy), Catch::Contains("nothing in it"));
  site.bar().slot = 8;
  CHECK(answer_to(kHollow) == "Hold a block first");
  site.mark({-kWorldReach, 0, 0}, {kWorldReach, 0, 0});
  CHECK(site.tools().selection().awaits_second_corner());
  CHECK(site.world().edits() == edits);
}

TEST_CASE("replacing takes every shade of the block aimed at, or with no aim every block") {
  BuildingSite site;
  for (int x = 0; x < 4; ++x) site.set({x, 0, 0}, {kStone.shade(x)});
  site.set({4, 0, 0}, {blocks::kGold});
  site.mark({0, 0, 0}, {5, 0, 0});
  site.use(kReplace, {1, 0, 0});
  CHECK(site.census({0, 0, 0}, {5, 0, 0}) ==
        std::map<Block, int>{{blocks::kBrick, 4}, {blocks::kGold, 1}});
  site.take(blocks::kSnow);
  site.use(kReplace, {1, 60, 0});
  CHECK(site.census({0, 0, 0}, {5, 0, 0}) == std::map<Block, int>{{blocks::kSnow, 5}});
}

TEST_CASE("picking takes the block aimed at, with its design and turn") {
  BuildingSite site;
  site.set({0, 0, 0}, {kAir, Custom{0, design::kSlab, 3, built(blocks::kGold)}});
  site.set({2, 0, 0}, {blocks::kGlass});
  site.use(kPick, {0, 0, 0});
  CHECK(site.bar().items[0] == Item{Item::Form::kCustom, blocks::kGold, design::kSlab});
  CHECK(site.bar().turn == 3);
  site.use(kPick, {2, 0, 0});
  CHECK(site.bar().slot == 3);
}

TEST_CASE("clearing a box beside a lake lets the water in") {
  BuildingSite site;
  site.fill({-6, 0, -6}, {6, 1, 6}, blocks::kStone);
  site.fill({-5, 0, -5}, {-1, 1, 5}, blocks::kWater);
  site.stand(0.5, 2, 6.5);
  site.mark({0, 0, -2}, {3, 1, 2});
  site.press(kClear);
  site.hold(0, 200);
  CHECK(site.type_at({2, 0, 0}) != kAir);
}

TEST_CASE("with collapse off nothing falls, and the world remembers that") {
  BuildingSite first;
  first.fill({0, 0, 0}, {0, 5, 0}, built(blocks::kBrick));
  first.press(kCollapseOff);
  BuildingSite site(first.save());
  site.use(kDig, {0, 0, 0});
  site.hold(0, 120);
  CHECK(site.type_at({0, 5, 0}) == blocks::kBrick);
  site.press(kCollapseOn);
  site.use(kDig, {0, 1, 0});
  site.run_until_calm();
  CHECK(site.type_at({0, 5, 0}) == kAir);
}

// The expected texel is found by turning and mirroring places, with none of the engine's help.
TEST_CASE("a paste is the copy, texel for texel, however it is turned and mirrored") {
  const bool mirrors = GENERATE(false, true);
  const int turns = GENERATE(0, 1, 2, 3);
  CAPTURE(mirrors, turns);
  constexpr Int3 kSize{19, 2, 3}, kFrom{-30, 0, 14};
  BuildingSite site;
  Design lopsided;
  lopsided.cells[Design::index(0, 0, 1)] = lopsided.cells[Design::index(2, 7, 3)] = blocks::kGold;
  const std::array<std::uint8_t, 5> designs{design::kStairs, design::kInnerStairs,
                                            design::kOuterStairs, design::kCube,
                                            site.world().add(lopsided).value()};
  std::mt19937 rng(2);
  for (Sweep sweep({kFrom, kFrom + kSize - Int3{1, 1, 1}}); !sweep.is_over(); sweep.advance()) {
    Custom custom{0, designs[rng() % designs.size()], static_cast<std::uint8_t>(rng() % 4),
                  built(blocks::kPlanks)};
    for (Coat coat : {Coat{0, Coat::Form::kDecoration, 1, design::kVine, blocks::kLeaves},
                      Coat{0, Coat::Form::kPaint, 0, 1, blocks::kRed}}) {
      coat.under = custom.coat;
      if (rng() % 2 == 0) custom.coat = site.world().find_or_add(coat).value();
    }
    site.set(sweep.cell(), {kAir, custom});
  }
  site.mark(kFrom, kFrom + kSize - Int3{1, 1, 1});
  site.press(kCopy);
  site.look_down_at({5, 0, 5});
  site.press(kPaste);
  if (mirrors) site.press(kMirror);
  for (int n = 0; n < turns; ++n) site.press(kRotate);
  const CellBox box = site.tools().paste_box().value();
  CHECK(site.bar().turn == 0);
  CHECK(site.type_at(box.low) == kAir);
  site.press(kPlace);
  CHECK_FALSE(site.tools().paste_box());

  const auto moved = [&](Int3 at, Int3 size) {
    if (mirrors) at.x = size.x - 1 - at.x;
    for (int n = 0; n < turns; ++n, std::swap(size.x, size.z)) at = {size.z - 1 - at.z, at.y, at.x};
    return at;
  };
  int wrong = 0;
  for (Sweep sweep({{}, kSize - Int3{1, 1, 1}}); !sweep.is_over(); sweep.advance()) {
    const Design from = site.look_at(kFrom + sweep.cell());
    const Design to = site.look_at(box.low + moved(sweep.cell(), kSize));
    for (int n = 0; n < 512; ++n) {
      const auto [x, y, z] = moved({n % 8, n / 64, n / 8 % 8}, {8, 8, 8});
      wrong += from.cells[n] != to.cells[Design::index(x, y, z)] ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("a preview has the copy's shape, and digging drops it without digging") {
  BuildingSite site;
  site.mark({10, 0, 10}, {18, 5, 18});
  site.press(kHollow);
  site.press(kCopy);
  site.look_down_at({-9, 0, 0});
  site.press(kPaste);
  int cells = 0;
  site.tools().for_each_lump(100, [&](const CellBox& lump, Block type) {
    CHECK(type == blocks::kBrick);
    cells += lump.size().x * lump.size().y * lump.size().z;
  });
  CHECK(cells == 9 * 9 * 6 - 7 * 7 * 4);
  site.hold(kDig, 40);
  CHECK_FALSE(site.tools().paste_box());
  CHECK(site.type_at({-9, -1, 0}) == blocks::kCobble);
}

TEST_CASE("a model's types, designs and paint become the world's, once") {
  BuildingSite site;
  site.world().add(BlockType{.top = 1});
  site.world().add(Coat{});
  const std::vector<std::uint8_t> model = small_model(0x123456);
  for (const int x : {0, 8}) {
    site.look_down_at({x, 0, 0});
    site.tools().receive(model.size(), 0, model);
    site.finish();
    site.press(kPaste);
    const BlockTable& types = site.world().catalogue().types;
    CHECK(types.size() == kFirstOwnType + 2);
    CHECK(types[site.get({x, 0, 0}).cube].top == 0x123456);
    CHECK(site.look_at({x + 1, 0, 0}).cells[5] == kFirstOwnType + 1);
    CHECK(site.look_at({x + 1, 0, 0}).cells[6] == blocks::kRed);
  }
}

TEST_CASE("a damaged model is refused, or pasted as blocks that the world can hold") {
  BuildingSite site;
  std::mt19937 rng(3);
  int pasted = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<std::uint8_t> model = small_model(7);
    for (int n = 0; n < 3; ++n) model[rng() % model.size()] = rng() % 2 == 0 ? rng() : rng() % 4;
    if (trial % 8 == 0) model.resize(rng() % model.size());
    site.look_down_at({0, 0, 0});
    site.tools().receive(model.size(), 0, model);
    site.finish();
    const std::optional<CellBox> box = site.tools().paste_box();
    if (!box) continue;
    ++pasted;
    site.press(kPaste);
    for (const Contents& cell : site.cells(*box)) REQUIRE(site.world().can_hold({}, cell));
    site.press(kUndo);
  }
  CHECK(pasted > 50);
}
