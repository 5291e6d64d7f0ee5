// Water and lava.
#include <random>

#include "engine/physics/liquids.hpp"
#include "engine/world/cell_report.hpp"
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

constexpr Liquid kDry{}, kPool{Fluid::kWater, Liquid::kPooled};
constexpr Liquid water(int level) { return {Fluid::kWater, static_cast<std::uint8_t>(level)}; }

Liquid liquid(Rig& rig, const Int3& cell) {
  return liquid_in(rig.get(cell).cube, rig.world().catalogue().types);
}

int count_flowed(Rig& rig, const Int3& low, const Int3& high) {
  int count = 0;
  for (const auto& [type, cells] : rig.census(low, high)) count += has_flowed(type) ? cells : 0;
  return count;
}

// A hill of stone up to y = 7, with a lake in it from x = -6 to -1 whose top is at y = 5.
void build_lake(Rig& rig) {
  rig.fill({-8, 0, -8}, {30, 7, 8}, blocks::kStone);
  rig.fill({-6, 1, -3}, {-1, 5, 3}, blocks::kWater);
  rig.fill({-6, 6, -3}, {-1, 7, 3}, kAir);
  rig.stand(0.5, 30, 0.5);
}

// The same, with a pit behind a wall at x = 0, and the hill's end gone.
void build_dam(Rig& rig) {
  build_lake(rig);
  rig.fill({1, 1, -3}, {12, 7, 3}, kAir);
  rig.fill({13, 3, -1}, {30, 7, 1}, kAir);
  rig.change({0, 4, 0}, {});
}

}  // namespace

TEST_CASE("water falls, spreads seven blocks as it thins, and drains when its spring is gone") {
  Rig rig;
  rig.stand(20, 0, 20);
  rig.fill({-1, 6, -1}, {1, 6, 1}, blocks::kStone);
  rig.change({0, 6, 0}, {blocks::kWater});
  rig.run_until_still();
  for (int y = 0; y < 6; ++y) CHECK(liquid(rig, {0, y, 0}) == water(Liquid::kFalling));
  CHECK(liquid(rig, {1, 1, 0}) == kDry);
  for (const Int3& side : std::span(kFaces).subspan(kFirstSide)) {
    for (int n = 1; n < 8; ++n) CHECK(liquid(rig, side * n) == water(8 - n));
    CHECK(liquid(rig, side * 8) == kDry);
  }
  CHECK(CellReport::of({}, rig.get({4, 0, 0}), {}).water == 127);

  rig.change({0, 6, 0}, {blocks::kStone});
  rig.run_until_still();
  CHECK(count_flowed(rig, {-9, 0, -9}, {9, 9, 9}) == 0);
}

TEST_CASE("what is dug beside a lake fills to its level, and drains when it is cut off") {
  const int inlet = GENERATE(5, 3, 1);  // the last two are under the surface
  CAPTURE(inlet);
  Rig rig;
  build_lake(rig);
  rig.fill({1, inlet, 0}, {20, inlet, 0}, kAir);
  rig.fill({21, 1, -2}, {25, 7, 2}, kAir);
  rig.change({0, inlet, 0}, {});
  rig.run_until_still();
  CHECK(rig.census({21, 1, -2}, {25, 5, 2}) == std::map<Block, int>{{block_of(kPool), 125}});
  CHECK(rig.census({21, 6, -2}, {25, 7, 2}).empty());

  // What is still joined to the lake stays.
  rig.change({10, inlet, 0}, {blocks::kBrick}, Cause::kPlaced);
  rig.run_until_still();
  CHECK(count_flowed(rig, {10, 0, -8}, {30, 7, 8}) == 0);
  CHECK(count_flowed(rig, {0, 0, -8}, {9, 7, 8}) == 10);
  CHECK(rig.census({-6, 1, -3}, {-1, 5, 3}).at(blocks::kWater) == 6 * 5 * 7);
}

TEST_CASE("a broken dam fills the hollow below it, and floods no open country") {
  Rig rig;
  build_dam(rig);
  rig.run_until_still();
  CHECK(rig.census({1, 1, -3}, {12, 2, 3}).at(block_of(kPool)) == 12 * 2 * 7);
  CHECK(liquid(rig, {2, 3, 0}).is_flowing());
  CHECK(count_flowed(rig, {13, 0, -20}, {40, 7, 20}) == 0);
}

TEST_CASE("water that came with the world lies still until something beside it changes") {
  Rig rig;
  rig.stand(20, 0, 20);
  rig.fill({0, 0, 0}, {0, 0, 9}, blocks::kWater);
  rig.set({9, 5, 0}, {blocks::kPortal});
  const FlashBytes flash = rig.save();
  rig.hold(0, 600);
  CHECK((rig.save() == flash));

  for (const Int3 cell : {Int3{0, 1, 0}, {9, 6, 0}})
    rig.change(cell, {blocks::kGlass}, Cause::kTool);
  rig.run_until_still();
  CHECK(liquid(rig, {1, 0, 0}) == water(7));
  CHECK(rig.census({9, 0, 0}, {9, 4, 0}).empty());
}

TEST_CASE("a door holds water back until it is open, and a flower stays where it is") {
  Rig rig;
  rig.stand(20, 0, 20);
  rig.fill({-1, 0, -1}, {20, 0, 1}, blocks::kStone);
  rig.fill({0, 0, 0}, {20, 0, 0}, kAir);
  const Custom flower{0, design::kFlower, 0, blocks::kRed};
  rig.set({1, 0, 0}, {kAir, flower});
  rig.set({3, 0, 0}, {kAir, Custom{0, design::kDoor, 1, blocks::kDoor}});
  rig.change({0, 0, 0}, {blocks::kWater});
  rig.run_until_still();
  CHECK(rig.get({1, 0, 0}) == Contents{block_of(kPool), flower});
  CHECK(liquid(rig, {4, 0, 0}) == kDry);
  rig.change({3, 0, 0}, {kAir, Custom{0, design::kDoor, 1, blocks::kDoor | kOn}}, Cause::kWorld);
  rig.run_until_still();
  CHECK(liquid(rig, {4, 0, 0}).is_water());
}

TEST_CASE("lava is slow, goes three blocks, glows, and turns to stone in water") {
  Rig rig;
  rig.stand(20, 0, 20);
  rig.change({}, {blocks::kLava});
  rig.hold(0, Fluids::kLavaPace - 1);
  CHECK(liquid(rig, {1, 0, 0}) == kDry);
  CHECK(rig.run_until_still() >= 2 * Fluids::kLavaPace);
  CHECK(liquid(rig, {3, 0, 0}) == Liquid{Fluid::kLava, 2});
  CHECK(liquid(rig, {4, 0, 0}) == kDry);
  CHECK(built_in_type(rig.type_at({3, 0, 0})).emissive);

  rig.change({0, 1, 0}, {blocks::kWater});
  rig.run_until_still();
  CHECK(rig.type_at({}) == blocks::kStone);
  for (const auto& [type, count] : rig.census({-9, 0, -9}, {9, 1, 9})) CHECK_FALSE(is_lava(type));
}

TEST_CASE("a stream carries the player and a free block") {
  Rig rig;
  rig.stand(20, 0, 20);
  rig.fill({-1, 0, -1}, {20, 1, 1}, blocks::kStone);
  rig.fill({0, 0, 0}, {20, 1, 0}, kAir);
  rig.change({0, 0, 0}, {blocks::kWater});
  rig.run_until_still();
  rig.stand(1.5, 0, 0.5);
  rig.play().owner().walker.release();
  rig.hold(0, 60);
  CHECK(rig.feet().x > 4.5);

  rig.stand(20, 0, 20);
  rig.set({1, 3, 0}, {blocks::kGold});
  rig.loosen({1, 3, 0});
  rig.run_until_calm();
  CHECK(rig.census({6, 0, 0}, {9, 0, 0})[blocks::kGold] == 1);
}

TEST_CASE("a stream is drawn as shallow as it is, when it flows and when it is loaded") {
  Rig flowing;
  flowing.stand(20, 0, 20);
  flowing.builder().outlook.view = 32;
  flowing.builder().settle();
  flowing.change({}, {blocks::kWater});
  flowing.run_until_still();
  Rig loaded(flowing.save());
  for (Rig* rig : {&flowing, &loaded}) {
    rig->builder().outlook.view = 32;
    rig->builder().settle();
    const WindowReader reader = rig->builder().world->reader();
    for (int x = 1; x < 8; ++x) {
      CHECK(reader.texel({8 * x, 7 - x, 0}).first == Kind::kWater);
      CHECK(reader.texel({8 * x, 8 - x, 0}).first == Kind::kEmpty);
      CHECK_FALSE(rig->world().loader().window().is_tangible({x, 0, 0}));
    }
  }
}

TEST_CASE("a flood too large for the queue still runs its course, and leaves the queue room") {
  Rig rig;
  rig.stand(0.5, 30, 0.5);
  rig.fill({-20, 4, -20}, {20, 4, 20}, blocks::kWater);
  unsigned longest = 0;
  const auto cover_with = [&](Block block, int y) {
    for (int n = 0; n < 41 * 41; ++n)
      rig.change({n % 41 - 20, y, n / 41 - 20}, {block}, Cause::kTool);
    for (const UpdateQueue& updates = rig.play().simulation().updates; updates.size() != 0;) {
      longest = std::max(longest, updates.size());
      rig.hold(0);
      REQUIRE(rig.play().ticks() < 20'000);
    }
  };
  cover_with(blocks::kGlass, 5);
  CHECK(count_flowed(rig, {-20, 0, -20}, {20, 3, 20}) == 41 * 41 * 4);
  cover_with(blocks::kGlass, 4);
  CHECK(count_flowed(rig, {-30, 0, -30}, {30, 4, 30}) == 0);
  CHECK(longest >= UpdateQueue::kCrowd);
  CHECK(longest < UpdateQueue::kCrowd + 300);
}

TEST_CASE("a flood that the player leaves waits in few updates, and goes on when they are back") {
  Rig rig;
  rig.stand(0.5, 30, 0.5);
  rig.fill({-12, 4, -12}, {12, 4, 12}, blocks::kWater);
  for (int n = 0; n < 25 * 25; ++n) rig.change({n % 25 - 12, 5, n / 25 - 12}, {blocks::kGlass});
  rig.hold(0, 45);
  const UpdateQueue& updates = rig.play().simulation().updates;
  REQUIRE(updates.size() > UpdateQueue::kCrowd / 2);
  rig.stand(1000, 30, 0);
  rig.hold(0, 120);
  rig.save();
  rig.close_chunks();
  CHECK(updates.size() < UpdateQueue::kCrowd / 2);
  CHECK(count_flowed(rig, {-12, 0, -12}, {12, 3, 12}) < 25 * 25 * 4);
  rig.stand(0.5, 30, 0.5);
  rig.run_until_still();
  CHECK(count_flowed(rig, {-12, 0, -12}, {12, 3, 12}) == 25 * 25 * 4);
}

TEST_CASE("water gives the same hash anywhere, however its chunks are closed and saved") {
  const auto hash_at = [](const Int3& origin, bool meddles, std::size_t bytes) {
    Rig rig(origin, WorldSettings::empty_space(), bytes);
    build_dam(rig);
    for (int tick = 0; tick < 400; ++tick) {
      if (meddles && tick % 7 == 0) {
        rig.save();
        rig.close_chunks();
      }
      rig.hold(0);
    }
    CHECK(liquid(rig, {12, 1, 3}) == kPool);
    return rig.play().hash();
  };
  const std::uint32_t hash = hash_at({}, false, World::kUsualBytes);
  CHECK(hash_at({-999'999'984, 70'000, 1'000'000'000}, true, World::kUsualBytes) == hash);
  CHECK(hash_at({}, true, Rig::kSmallBytes) == hash);
}

TEST_CASE("water that has its power cut again and again ends as it would have") {
  const auto [seed, drains] = GENERATE(table<unsigned, bool>({{1, false}, {2, true}}));
  std::mt19937 rng(seed);
  const auto start = [drains = drains] {
    auto rig = std::make_unique<Rig>();
    build_dam(*rig);
    if (drains) {
      rig->run_until_still();
      rig->change({0, 4, 0}, {blocks::kBrick}, Cause::kPlaced);
    }
    rig->save();
    return rig;
  };
  const auto unbroken = start();
  unbroken->run_until_still();
  auto rig = start();
  for (int life = 0; life < 12; ++life) {
    for (auto ticks = rng() % 30; ticks > 0; --ticks) {
      if (rng() % 4 == 0) rig->world().save();
      for (auto steps = rng() % 200; steps > 0; --steps) rig->step_world();
      rig->hold(0);
    }
    rig = std::make_unique<Rig>(rig->flash());
    rig->stand(0.5, 30, 0.5);
  }
  rig->run_until_still();
  CHECK(rig->census({-8, 0, -8}, {30, 7, 8}) == unbroken->census({-8, 0, -8}, {30, 7, 8}));
}

TEST_CASE("while the world waits for a chunk, a live player walks on") {
  Rig rig;
  rig.stand(0.5, 0, 0.5);
  rig.hold(kForward, 2);
  rig.change({70, 5, 0}, {blocks::kWater});
  rig.save();
  rig.close_chunks();
  rig.hold(kForward);
  for (const Int3 near : {Int3{0, 0, -1}, {0, -1, -1}, {0, 0, 0}, {0, -1, 0}}) rig.get(near);

  Play& play = rig.play();
  for (int tick = 0; tick < 30; ++tick) {
    play.begin_tick(std::array{Keys{.held = kForward}}, Play::Pace::kPlayersFirst);
    REQUIRE(play.go_on());
  }
  CHECK(rig.feet().z < -3);
  CHECK(play.simulation().is_in_mid_tick());
  rig.hold(0, 20);
  CHECK(liquid(rig, {70, 4, 0}).is_water());
}

}  // namespace test
