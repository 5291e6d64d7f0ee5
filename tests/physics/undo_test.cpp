// Undo and redo, with all that came of an action.
#include <random>

#include "tests/physics/building_site.hpp"

namespace {

using namespace test;
using namespace control;

constexpr CellBox kYard{{-24, -3, -24}, {24, 12, 24}};

}  // namespace

TEST_CASE("the last 150 actions of every kind are undone and redone, one at a time") {
  constexpr CellBox kPlot{{-6, -1, -6}, {6, 6, 6}};
  BuildingSite site;
  site.press(kCollapseOff);
  std::mt19937 rng(1);
  const auto any_cell = [&] {
    const auto any = [&](int from, int count) { return from + static_cast<int>(rng() % count); };
    return Int3{any(-4, 9), any(0, 3), any(-4, 9)};
  };
  std::vector<std::vector<Contents>> states{site.cells(kPlot)};
  while (states.size() <= 150) {
    site.take(blocks::kRed + rng() % 6, design::kSlab);
    const std::array tools{kFill, kHollow, kClear, kReplace, kDig, kPlace, kPaint, kDecorate};
    const Controls tool = tools[rng() % tools.size()];
    if (tool != kDecorate) site.take(site.bar().held().block);
    site.mark(any_cell(), any_cell());
    site.use(tool, any_cell(), kUp);
    site.finish();
    if (const auto now = site.cells(kPlot); now != states.back()) states.push_back(now);
  }
  for (int n = 149; n >= 0; --n) {
    site.press(kUndo);
    REQUIRE((site.cells(kPlot) == states[n]));
  }
  site.press(kUndo);
  CHECK(site.tools().notice() == "Nothing to undo");
  for (int n = 1; n <= 150; ++n) {
    site.press(kRedo);
    REQUIRE((site.cells(kPlot) == states[n]));
  }
}

TEST_CASE("a new action leaves nothing to redo, but digging at the sky does") {
  BuildingSite site;
  site.use(kPlace, {0, -1, 0}, kUp);
  site.press(kUndo);
  site.use(kDig, {0, 50, 0}, kUp);
  site.press(kRedo);
  CHECK(site.type_at({0, 0, 0}) == blocks::kBrick);
  site.press(kUndo);
  site.use(kPlace, {3, -1, 0}, kUp);
  site.press(kRedo);
  CHECK(site.tools().notice() == "Nothing to redo");
  CHECK(site.type_at({0, 0, 0}) == kAir);
}

TEST_CASE("undoing a blast brings back all that fell, however soon") {
  const int ticks = GENERATE(0, 3, 25, 900);
  BuildingSite site;
  site.fill({-8, -3, -8}, {8, -2, 8}, blocks::kCobble);
  site.fill({-2, 0, -2}, {2, 8, 2}, blocks::kBrick | kBuilt);
  site.set({0, 9, 0}, {kAir, Custom{0, design::kStairs, 1, blocks::kPlanks | kBuilt}});
  const auto before = site.cells(kYard);
  const auto census = site.census(kYard.low, kYard.high);
  site.bar().slot = 8;
  site.use(kPlace, {0, 1, 2});
  site.hold(0, ticks);
  site.press(kUndo);
  site.hold(0, 120);
  CHECK(site.bodies().empty());
  CHECK((site.cells(kYard) == before));

  site.press(kRedo);
  site.hold(0, 120);
  CHECK((site.cells(kYard) != before));
  CHECK(site.census({-60, -3, -60}, {60, 12, 60}).at(blocks::kBrick) == census.at(blocks::kBrick));
}

TEST_CASE("an action taken while blocks are in the air is undone with the one that threw them") {
  BuildingSite site;
  site.fill({0, 0, 0}, {0, 10, 0}, blocks::kBrick | kBuilt);
  const auto before = site.cells(kYard);
  site.use(kDig, {0, 0, 0});
  site.hold(0, 8);
  REQUIRE_FALSE(site.play().simulation().is_ready_to_leave());
  site.use(kPlace, {20, -1, 20}, kUp);
  site.press(kUndo);
  CHECK((site.cells(kYard) == before));
}

TEST_CASE("undoing a dig takes back the water that flowed") {
  const int ticks = GENERATE(12, 600);
  BuildingSite site;
  site.fill({-4, 0, -4}, {4, 2, 4}, blocks::kStone);
  site.fill({-3, 0, -3}, {3, 2, 3}, blocks::kWater);
  const auto before = site.cells(kYard);
  site.use(kDig, {0, 0, 4});
  site.hold(0, ticks);
  REQUIRE(site.get({0, 0, 4}).cube != kAir);
  site.press(kUndo);
  site.hold(0, 300);
  CHECK((site.cells(kYard) == before));
}

TEST_CASE("undoing a spree of blasts, digs and fills in a wood by a pond restores every block") {
  const unsigned seed = GENERATE(1, 2, 3, 4);
  CAPTURE(seed);
  constexpr CellBox kAll{{-45, -6, -45}, {45, 20, 45}};
  BuildingSite site;
  site.fill({-14, -6, -14}, {14, 1, 14}, blocks::kStone);
  site.fill({-6, 0, 2}, {6, 1, 8}, blocks::kWater);
  for (const int x : {-5, 4}) {
    site.fill({x - 2, 7, -5}, {x + 2, 9, -1}, kOakLeaves.first);
    site.fill({x, 2, -3}, {x, 8, -3}, kBark.first);
  }
  const auto before = site.cells(kAll);
  site.use(kDig, {-5, 2, -3});
  std::mt19937 rng(seed);
  const auto any_cell = [&] {
    const auto any = [&](int from, int count) { return from + static_cast<int>(rng() % count); };
    return Int3{any(-6, 13), any(0, 4), any(-4, 9)};
  };
  for (int n = 0; n < 14; ++n) {
    site.hold(0, 1 << rng() % 8);
    site.bar().slot = rng() % 2 == 0 ? 0 : 8;
    site.mark(any_cell(), any_cell());
    const std::array tools{kPlace, kPlace, kDig, kClear, kFill, kUndo};
    site.use(tools[rng() % tools.size()], any_cell(), kUp);
  }
  for (int n = 0; n < 15; ++n) site.press(kUndo);
  site.hold(0, 300);
  CHECK((site.cells(kAll) == before));
}

TEST_CASE("water that flows after a tool has changed nothing is no action of its own") {
  BuildingSite site;
  site.fill({-4, 0, -4}, {4, 2, 4}, blocks::kStone);
  site.fill({-3, 0, -3}, {3, 2, 3}, blocks::kWater);
  site.use(kDig, {0, 0, 4});
  site.mark({0, 30, 0}, {1, 30, 1});
  site.press(kClear);
  site.hold(0, 60);
  site.press(kUndo);
  CHECK(site.type_at({0, 0, 4}) == blocks::kStone);
}

TEST_CASE("a history that is full forgets its oldest actions, and never half of one") {
  using Direction = History::Direction;
  std::vector<std::uint8_t> ram(16 * 128);
  History history(Arena(ram, 0));
  const auto act = [&](int cells, Block block) {
    history.begin_action(0);
    for (int n = 0; n < cells; ++n) history.note({3 * n, -n, 1 << 30}, {}, {block}, 0);
    history.flush();
  };
  for (Block block = 1; block <= 20; ++block) act(40, block);
  Block newest = 20;
  for (History::Runs runs; history.next_dimension(Direction::kBack); --newest) {
    int cells = 0;
    for (bool more = true; more;) {
      more = history.turn_page(Direction::kBack, runs);
      for (const History::Run& run : runs.items())
        cells += run.after.cube == newest ? run.length : 0;
    }
    CHECK(cells == 40);
  }
  CHECK(newest > 0);
  CHECK(newest < 16);

  act(2000, 1);
  CHECK(history.has_overflowed());
  CHECK_FALSE(history.next_dimension(Direction::kBack));
  act(1, 2);
  CHECK(history.next_dimension(Direction::kBack));
}
