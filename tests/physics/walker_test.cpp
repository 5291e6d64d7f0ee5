// The player against the grid.
#include <cmath>
#include <random>

#include "engine/content/terrain_limits.hpp"
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

// Texel by texel, from the world's own cells: it shares nothing with the Grid.
bool is_inside_something(Rig& rig) {
  const Walker& player = rig.play().owner().walker;
  const BlockTable& types = rig.world().catalogue().types;
  const Bounds box = player.bounds();
  const Int3 corner = player.feet().corner * Design::kSide;
  const Int3 first = corner + (box.low >> 13), last = corner + ((box.high - Int3{1, 1, 1}) >> 13);
  for (Int3 cell = first >> 3; cell.x <= last.x >> 3; ++cell.x) {
    for (cell.y = first.y >> 3; cell.y <= last.y >> 3; ++cell.y) {
      for (cell.z = first.z >> 3; cell.z <= last.z >> 3; ++cell.z) {
        const auto [cube, custom] = rig.get(cell);
        if (types.kind_of(cube) == Kind::kSolid) return true;
        if (!custom) continue;
        const Design shape = types.design(custom->design);
        for (int i = 0; i < 512; ++i) {
          const Int3 within{i % 8, i / 64, i / 8 % 8}, texel = cell * 8 + within;
          const bool touched = std::ranges::all_of(kAxes, [&](Axis axis) {
            return texel.*axis >= first.*axis && texel.*axis <= last.*axis;
          });
          if (touched && turned_cell(shape, custom->turn, within.x, within.y, within.z) != kAir)
            return true;
        }
      }
    }
  }
  return false;
}

}  // namespace

TEST_CASE("the player hovers until moved, falls to the floor, and walks 8 blocks a second") {
  Rig rig;
  rig.stand(0.5, 10, 0.5, 90);
  rig.hold(kTurnLeft | kTurnRight, 30);
  CHECK(rig.feet().y == 10);
  rig.hold(kJump);
  rig.hold(0, 60);
  CHECK(rig.feet() == Vector<double>{0.5, 0, 0.5});
  CHECK(rig.play().camera().position.y == kOneBlock * 13 / 4);
  rig.hold(kForward, 60);
  rig.hold(0, 10);
  CHECK(std::abs(rig.feet().x - 8.5) < 0.1);
  rig.hold(kLeft | kFast, 60);
  rig.hold(0, 10);
  CHECK(std::abs(rig.feet().z + 15.5) < 0.1);
}

TEST_CASE("one block is a step, two are a jump, and three are a wall") {
  const auto [height, controls, climbs] =
      GENERATE(table<int, Controls, bool>({{1, kForward, true},
                                           {2, kForward, false},
                                           {2, kForward | kJump, true},
                                           {3, kForward | kJump, false}}));
  Rig rig;
  rig.fill({-2, 0, -30}, {2, height - 1, -3}, blocks::kStone);
  rig.stand(0.5, 0, 0.5);
  rig.hold(controls, 120);
  rig.hold(0, 60);
  CHECK(rig.feet().y == (climbs ? height : 0));
  CHECK((climbs || rig.feet().z == -2 + 3.0 / 8));
}

TEST_CASE("crouching gets through a door two blocks high, and lasts until there is room") {
  Rig rig;
  rig.fill({-2, 2, -8}, {2, 6, -3}, blocks::kStone);
  rig.stand(0.5, 0, 0.5);
  rig.hold(kForward, 60);
  CHECK(rig.feet().z > -2);
  rig.hold(kForward | kSink, 30);
  rig.hold(0, 20);
  CHECK(rig.play().camera().block().y == 1);
  rig.hold(kForward, 120);
  CHECK(rig.play().camera().block().y == 3);
}

TEST_CASE("custom blocks are met in their true shapes, in each turn, and plants not at all") {
  Rig rig;
  const auto height_at = [&](double x, double z) {
    rig.stand(x, 2, z);
    rig.hold(kJump);
    rig.hold(0, 40);
    return rig.feet().y;
  };
  // The riser is towards -z, +x, +z and -x. The player stands just over each edge in that order.
  for (std::uint8_t turn = 0; turn < 4; ++turn) {
    rig.set({}, {kAir, Custom{0, design::kStairs, turn, blocks::kPlanks}});
    const std::array heights{height_at(0.5, -0.1), height_at(1.1, 0.5), height_at(0.5, 1.1),
                             height_at(-0.1, 0.5)};
    CHECK(heights[turn] == 1);
    CHECK(heights[turn ^ 2] == 0.5);
  }
  rig.set({}, {kAir, Custom{0, design::kRod, 0, blocks::kMetal}});
  CHECK(height_at(0.9, 0.5) == 1);
  CHECK(height_at(1, 0.5) == 0);
  rig.set({}, {kAir, Custom{0, design::kFlower, 0, blocks::kRed}});
  CHECK(height_at(0.5, 0.5) == 0);
}

TEST_CASE("a swimmer floats with the eye above the water, dives, and climbs out") {
  Rig rig;
  rig.fill({-3, 0, -6}, {3, 7, 3}, blocks::kWater);
  rig.fill({-3, 0, -20}, {3, 8, -7}, blocks::kStone);
  rig.stand(0.5, 14, 0.5);
  rig.hold(kJump);
  rig.hold(0, 300);
  CHECK(rig.play().camera().block().y == 8);
  CHECK(rig.feet().y < 6.1);
  rig.hold(kSink, 90);
  CHECK(rig.feet().y == 0);
  rig.hold(kJump, 90);
  rig.hold(kForward, 150);
  CHECK(rig.feet().y == 9);
}

TEST_CASE("someone who is put inside the ground climbs out on top of it") {
  Rig rig;
  rig.fill({-2, 0, -2}, {2, 19, 2}, blocks::kStone);
  rig.stand(0.5, 1.3, 0.5);
  rig.play().owner().walker.release();
  rig.hold(0, 10);
  CHECK(rig.feet() == Vector<double>{0.5, 20, 0.5});
}

TEST_CASE("a tick stops for want of the terrain, so a long fall ends on it") {
  Rig rig(blank_flash());
  const int surface = Probe(kDefaultSeed).ground(300, -700);
  rig.stand(300.5, 900, -699.5);
  rig.hold(kJump);
  rig.hold(0, 20 * kTicksPerSecond);
  CHECK(rig.stalls > 50);
  CHECK(rig.feet().y >= surface);
  CHECK(rig.feet().y < surface + kTallestTree);
}

TEST_CASE("nothing passes through a wall of one block, or of one texel, at top speed") {
  const Contents wall = GENERATE(Contents{blocks::kGlass},
                                 Contents{kAir, Custom{0, design::kPanel, 0, blocks::kGlass}});
  Rig rig;
  for (int x = -12; x <= 12; ++x) {
    for (int y = 0; y < 24; ++y) {
      rig.set({x, y, -1}, wall);
      rig.set({x, 60, y - 12},
              wall.custom ? Contents{kAir, Custom{0, design::kCarpet, 0, blocks::kRed}} : wall);
    }
  }
  std::mt19937 rng(1);
  std::uniform_real_distribution<double> any(-1, 1);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const bool from_behind = trial % 2 == 0;
    rig.stand(any(rng), 6 + any(rng), (from_behind ? -5 : 5) + any(rng),
              30 * any(rng) + (from_behind ? 180 : 0));
    rig.hold(kFly);
    rig.hold(kForward | kFast | (trial % 3 == 0 ? kJump : 0), 9);
    REQUIRE(rig.feet().z == (from_behind ? -1.375 : wall.custom ? -0.5 : 0.375));
    if (trial >= 20) continue;
    rig.stand(any(rng), 200 + any(rng), any(rng));
    rig.hold(kJump);
    rig.hold(0, 240);
    REQUIRE(rig.feet().y == (wall.custom ? 60.125 : 61));
  }
}

TEST_CASE("whatever is done among random blocks, the player is never inside one") {
  const unsigned seed = GENERATE(range(1U, 7U));
  std::mt19937 rng(seed);
  Rig rig;
  for (int i = 0; i < 1500; ++i) {
    const Int3 cell{static_cast<int>(rng() % 33) - 16, static_cast<int>(rng() % 9),
                    static_cast<int>(rng() % 33) - 16};
    const Custom custom{0, static_cast<std::uint8_t>(rng() % design::kTuft),
                        static_cast<std::uint8_t>(rng() % 4), blocks::kPlanks};
    rig.set(cell, i % 3 == 0 ? Contents{kAir, custom}
                             : Contents{i % 3 == 1 ? blocks::kStone : blocks::kWater});
  }
  rig.play().owner().bar.items[7] = {};  // no portal
  int edits = 0, crowded = 0;
  for (int spell = 0; spell < 300; ++spell) {
    if (spell % 30 == 0) rig.stand(0.5, 40, 0.5);
    const Controls controls =
        // NOLINTNEXTLINE(misc-redundant-expression): two throws, for a quarter of the bits
        (rng() & rng() & (2 * kFly - 1)) | slot(static_cast<int>(rng() % kSlots));
    const std::uint32_t before = rig.world().edits();
    for (auto ticks = 1 + rng() % 30; ticks > 0; --ticks) {
      rig.hold(controls | (spell % 30 < 5 ? kSink : 0));
      if (is_inside_something(rig)) FAIL("seed " << seed << ", spell " << spell);
      crowded += rig.feet().y < 9 && rig.feet().y > -1 ? 1 : 0;
    }
    edits += static_cast<int>(rig.world().edits() - before);
  }
  CHECK(edits > 20);
  CHECK(crowded > 500);
}

}  // namespace test
