// The void, an empty world, and doors that are too small for the usual player.
#include "engine/play/saved_blocks.hpp"
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

constexpr int kLongFall = 10 * kTicksPerSecond;

Rig with_blocks_of(std::uint16_t millimetres) {
  WorldSettings settings = WorldSettings::empty_space();
  settings.block_millimetres = millimetres;
  return Rig({}, settings);
}

}  // namespace

TEST_CASE("a player who walks off the edge is put back on the last block that they stood on") {
  Rig rig;
  rig.stand(Rig::kFloor - 2.5, 0, 0.5, 90);
  rig.hold(kForward, 60);
  REQUIRE(rig.feet().y < 0);
  rig.hold(0, kLongFall);
  CHECK(rig.feet() == Vector<double>{Rig::kFloor + 0.5, 0, 0.5});
}

TEST_CASE("a long fall onto something is left to run its course") {
  Rig rig;
  rig.stand(0.5, 900, 0.5);
  rig.hold(kJump);
  double lowest = 900;
  for (int tick = 0; tick < 2 * kLongFall; ++tick) {
    rig.hold(0);
    REQUIRE(std::exchange(lowest, rig.feet().y) >= rig.feet().y);
  }
  CHECK(lowest == 0);
}

TEST_CASE("with no footing left, a fall ends on what a new player sees, or else in flight") {
  const Camera start{
      {100 * kOneBlock, 50 * kOneBlock + kOneBlock / 2, kOneBlock / 2}, degrees(-90), 0};
  Rig rig(flash_with(WorldSettings::empty_space(),
                     [&](auto put) { put(storage::Key::start(), storage::Place{start}); }));
  const bool has_a_tower = GENERATE(true, false);
  if (has_a_tower) rig.fill({0, 40, 0}, {0, 59, 0}, blocks::kStone);
  rig.set({500, -1, 0}, {blocks::kStone});
  rig.stand(500.5, 0, 0.5, 0, -90);
  rig.hold(kSink, 5);
  rig.hold(kDig);
  rig.hold(0, kLongFall);
  if (has_a_tower) {
    CHECK(rig.feet() == Vector<double>{0.5, 60, 0.5});
  } else {
    CHECK(rig.play().owner().walker.gait == Gait::kFly);
    CHECK(rig.play().camera() == start);
  }
}

TEST_CASE("a fall past the edge of a small terrain ends on its ground") {
  const WorldSettings settings{.size = 64};
  Rig rig(flash_with(settings));
  rig.stand(200.5, 50, 0.5);
  rig.hold(kJump);
  rig.hold(0, kLongFall);
  CHECK(Terrain(settings, 0).covers(rig.play().camera().block().x, rig.play().camera().block().z));
  CHECK(rig.feet().y > 0);
}

TEST_CASE(
    "an empty world takes a first block, which holds the next, and no second one in mid-air") {
  Rig rig(flash_with(WorldSettings::empty_space()));
  rig.stand(0.5, 0, 0.5);
  for (const Controls controls : {kPlace, Controls{0}, kPlace}) rig.hold(controls);
  rig.run_until_calm();
  CHECK(rig.type_at({0, 3, -5}) == blocks::kBrick);
  CHECK(rig.type_at({0, 3, -4}) == blocks::kBrick);
  rig.stand(0.5, 0, 0.5, 180);
  rig.hold(0);
  rig.hold(kPlace);
  CHECK(rig.world().edits() == 2);
}

TEST_CASE("with blocks of a metre, the player goes through a door of one by two, and up a slab") {
  const std::uint16_t millimetres = GENERATE(500, 1000);
  Rig rig = with_blocks_of(millimetres);
  rig.fill({-3, 0, -3}, {3, 5, -3}, blocks::kStone);
  rig.fill({0, 0, -3}, {0, 1, -3}, kAir);
  rig.set({0, 0, -6}, {kAir, Custom{0, design::kSlab, 0, blocks::kStone}});
  rig.set({0, 0, -7}, {blocks::kStone});
  rig.fill({0, 0, -8}, {0, 1, -8}, blocks::kStone);
  rig.stand(0.5, 0, 0.5);
  rig.hold(kForward, 4 * kTicksPerSecond);
  if (millimetres == 500) {
    CHECK(rig.feet().z > -2);
    return;
  }
  CHECK(rig.feet() == Vector<double>{0.5, 1, -7 + 3.0 / 16});  // a whole block takes a jump
  rig.hold(kForward | kJump, 30);
  CHECK(rig.feet().z < -7);
}

TEST_CASE("speeds, a jump and the reach are the same in metres whatever the size of a block") {
  const std::uint16_t millimetres = GENERATE(250, 500, 1000, 2000);
  const double metres = millimetres / 1000.0;
  Rig rig = with_blocks_of(millimetres);
  const auto metres_in_a_second = [&](Controls controls) {
    rig.hold(controls, 15);
    const double before = rig.feet().z;
    rig.hold(controls, kTicksPerSecond);
    return (before - rig.feet().z) * metres;
  };
  rig.stand(0.5, 0, 30.5);
  CHECK(std::abs(metres_in_a_second(kForward) - 4) < 0.01);
  double highest = 0;
  for (int tick = 0; tick < 40; ++tick, rig.hold(kJump)) highest = std::max(highest, rig.feet().y);
  CHECK(std::abs(highest * metres - 1.25) < 0.05);
  CHECK(std::abs(metres_in_a_second(kForward | kFly) - 10) < 0.01);

  const int reach = static_cast<int>(8 / metres);
  for (const int distance : {reach + 1, reach}) {
    rig.stand(0.5, 0, 0.5);
    const Int3 cell{0, rig.play().camera().block().y, -distance};
    rig.set(cell, {blocks::kGold});
    rig.hold(0);
    rig.hold(kDig);
    CHECK((rig.type_at(cell) == kAir) == (distance == reach));
  }
}

TEST_CASE("the blocks in the game's saved state can be read without playing") {
  Rig rig;
  rig.fill({-3, 0, -3}, {3, 1, 3}, blocks::kGold);
  rig.use(kPlace | slot(8), {0, 1, 0}, kUp);
  const auto buffer = std::make_unique<storage::PayloadBuffer>();
  const auto saved = std::make_unique<SavedBlocks>();
  REQUIRE(storage::unpack(rig.play().write(*buffer), *saved));
  CHECK(saved->bar == rig.play().owner().bar);
  REQUIRE(saved->bodies.size() == rig.bodies().size());
  CHECK(saved->bodies.items().back().velocity == rig.bodies().back().velocity);
}

}  // namespace test
