// What comes loose, what breaks, and what becomes of it.
#include <random>
#include <set>

#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

using namespace control;

constexpr Block built(Block type) { return type | kBuilt; }
constexpr Int3 kLow{-Rig::kFloor, -1, -Rig::kFloor}, kHigh{Rig::kFloor, 20, Rig::kFloor};

// Builds out from a cliff at y = 8, a block at a time. Returns the longest bridge that stood.
int longest_bridge(Rig& rig, Block type) {
  rig.fill({0, 0, -1}, {0, 8, -1}, blocks::kCobble);
  rig.play().owner().bar.held() = {Item::Form::kCube, type};
  for (int length = 0;; ++length) {
    rig.use(kPlace, {0, 8, length - 1});
    rig.run_until_calm();
    if (rig.type_at({0, 8, length}) != type) return length;
  }
}

// A roof on four pillars, with a slab on it.
void build_pavilion(Rig& rig) {
  for (const Int3 foot : {Int3{-4, 0, -4}, {4, 0, -4}, {-4, 0, 4}, {4, 0, 4}}) {
    rig.fill(foot, foot + Int3{0, 6, 0}, built(blocks::kBrick));
  }
  rig.fill({-5, 7, -5}, {5, 7, 5}, built(blocks::kMetal));
  rig.fill({-1, 8, -1}, {1, 9, 1}, built(blocks::kPlanks));
  rig.set({0, 10, 0}, {kAir, Custom{0, design::kStairs, 1, built(blocks::kGold)}});
}

}  // namespace

TEST_CASE("an overlong bridge breaks, stone sooner than timber, and nothing is lost") {
  const auto [type, longest] = GENERATE(table<Block, int>(
      {{blocks::kSand, 1}, {blocks::kStone, 7}, {blocks::kPlanks, 14}, {blocks::kMetal, 24}}));
  Rig rig;
  CHECK(longest_bridge(rig, type) == longest);
  CHECK(rig.census(kLow, {kHigh.x, 2, kHigh.z}).at(type) == longest + 1);
}

TEST_CASE("a bridge that is held at both ends spans twice as far, until one end is dug away") {
  Rig rig;
  for (const int x : {-1, 14}) rig.fill({x, 0, 0}, {x, 8, 0}, blocks::kCobble);
  rig.fill({0, 8, 0}, {12, 8, 0}, built(blocks::kStone));
  rig.play().owner().bar.slot = 1;
  rig.use(kPlace, {12, 8, 0}, {1, 0, 0});
  rig.run_until_calm();
  CHECK(rig.census({0, 8, 0}, {13, 8, 0}).at(blocks::kStone) == 14);
  rig.use(kDig, {14, 8, 0});
  rig.run_until_calm();
  CHECK(rig.census({0, 8, 0}, {13, 8, 0})[blocks::kStone] <= 7);
  CHECK(rig.type_at({13, 0, 0}) == blocks::kStone);
}

TEST_CASE("a bridge that bears a block breaks when the same block is dropped on it") {
  const int height = GENERATE(9, 19);
  Rig rig;
  rig.fill({-1, 0, 0}, {-1, 20, 0}, blocks::kCobble);
  rig.fill({0, 8, 0}, {4, 8, 0}, built(blocks::kStone));
  rig.fill({0, height + 1, 0}, {4, height + 1, 0}, blocks::kCobble);
  rig.set({4, height, 0}, {blocks::kSand});
  rig.use(kDig, {3, height + 1, 0});
  rig.run_until_calm();
  CHECK((rig.type_at({4, 8, 0}) == blocks::kStone) == (height == 9));
}

TEST_CASE("what is untouched or imported stays, however it hangs") {
  Rig rig;
  rig.fill({0, 0, 0}, {0, 8, 0}, blocks::kSand);
  rig.fill({1, 8, 0}, {30, 8, 1}, blocks::kSand);
  rig.fill({5, 12, 5}, {7, 16, 5}, blocks::kGold);  // a model in the air
  rig.use(kPlace, {30, 8, 1});
  rig.use(kDig, {20, 8, 1});
  rig.use(kDig, {6, 14, 5});
  rig.run_until_calm();
  CHECK(rig.world().edits() == 81 * 81 + 9 + 60 + 15 + 3);

  // Cut in two, the model keeps its lower half.
  rig.use(kDig, {5, 14, 5});
  rig.use(kDig, {7, 14, 5});
  rig.run_until_calm();
  CHECK(rig.census({5, 12, 5}, {7, 13, 5}).at(blocks::kGold) == 6);
  CHECK(rig.type_at({6, 14, 5}) == blocks::kGold);
  CHECK(rig.type_at({6, 16, 5}) == kAir);
}

TEST_CASE("the roof comes down on what is left of its pillars, when the last is cut") {
  Rig rig;
  build_pavilion(rig);
  rig.use(kDig, {4, 0, 4});
  rig.run_until_calm();
  CHECK(rig.type_at({0, 7, 0}) == blocks::kMetal);
  for (const Int3 foot : {Int3{-4, 0, -4}, {4, 0, -4}, {-4, 0, 4}}) rig.use(kDig, foot);
  CHECK(rig.bodies().empty());
  rig.run_until_calm();
  CHECK(rig.type_at({4, 0, 4}) == blocks::kBrick);
  CHECK(rig.census({-9, 6, -9}, {9, 6, 9}).at(blocks::kMetal) == 121);
}

TEST_CASE("a blast throws blocks, which tumble, bounce, and lie down on something") {
  Rig rig;
  rig.fill({-6, 0, -6}, {6, 3, 6}, blocks::kEarth);
  const auto before = rig.census(kLow, kHigh);
  rig.use(kPlace | slot(8), {0, 3, 0}, kUp);
  rig.hold(0, 3);
  CHECK(rig.bodies().size() == 76);
  rig.hold(0, 20);
  std::set<std::array<int, 4>> attitudes;
  for (const Body& body : rig.bodies()) {
    attitudes.insert(body.attitude);
    CHECK(body.valid());
  }
  CHECK(attitudes.size() > 70);
  CHECK(rig.run_until_calm() < 6 * 60);

  CHECK(rig.census(kLow, kHigh) == before);
  const auto on_the_floor = rig.census({kLow.x, 0, kLow.z}, {kHigh.x, 0, kHigh.z});
  CHECK(on_the_floor.at(blocks::kEarth) > 13 * 13 + 10);
  CHECK_FALSE(rig.census({kLow.x, 7, kLow.z}, kHigh).contains(blocks::kEarth));
}

TEST_CASE("a body turns as its spin says, and friction sets a sliding one rolling") {
  Rig rig;
  Body body{{blocks::kStone}, Position::middle_of({0, 90, 0}), {}, {0, 103'000 / 30, 0}};
  const auto advance = [&] {
    const Body before = body;
    return rig.attempt([&](Grid& grid) { return (body = before).advance(grid); });
  };
  for (int tick = 0; tick < 30; ++tick) advance();
  CHECK(taxicab(body.axes()[0] - Int3{0, 0, -Body::kOne}) < Body::kOne / 50);  // a quarter turn

  body = {{blocks::kStone}, Position::middle_of({}), {kUnit / 4, -kUnit / 4, 0}};
  REQUIRE(advance());
  CHECK(body.velocity.y > 0);
  CHECK(body.velocity.x < kUnit / 4);
  CHECK(body.spin.z < 0);
}

TEST_CASE("two bodies that meet in the air do not pass through each other") {
  Rig rig;
  for (const int x : {-3, 3}) {
    rig.set({x, 18, 0}, {blocks::kStone});
    rig.loosen({x, 18, 0})->velocity.x = -x * kUnit / 12;
  }
  rig.hold(0, 40);
  CHECK(rig.bodies()[0].centre.in_world().x < rig.bodies()[1].centre.in_world().x - kUnit / 2);
}

TEST_CASE("a block that falls into empty space stops in the end, and none lands on the player") {
  Rig rig;
  for (const Int3 cell : {Int3{0, 9, 0}, {0, 10, 0}, {60, 9, 0}}) {
    rig.set(cell, {blocks::kGold});
    rig.loosen(cell);
  }
  rig.stand(0.5, 0, 0.5);
  rig.run_until_calm();
  CHECK(rig.census({0, 0, 0}, {0, 4, 0}).empty());
  CHECK(rig.census({-1, 0, -1}, {1, 4, 1}).at(blocks::kGold) == 2);
  CHECK(rig.census({60, -500, 0}, {60, 0, 0}).at(blocks::kGold) == 1);
}

// The power is cut at a random tick. Saves are asked for at random too, and so land within ticks.
TEST_CASE(
    "a collapse neither makes nor loses blocks, even if it is saved and reloaded in mid-fall") {
  const unsigned seed = GENERATE(range(1U, 5U));
  CAPTURE(seed);
  std::mt19937 rng(seed);
  auto rig = std::make_unique<Rig>();
  build_pavilion(*rig);
  for (const int side : {-Rig::kFloor, Rig::kFloor}) {
    rig->fill({side, 0, kLow.z}, {side, 12, kHigh.z}, blocks::kGlass);
    rig->fill({kLow.x, 0, side}, {kHigh.x, 12, side}, blocks::kGlass);
  }
  const auto before = rig->census(kLow, {kHigh.x, 40, kHigh.z});
  for (const Int3 foot : {Int3{-4, 3, -4}, {4, 3, -4}, {-4, 3, 4}, {4, 3, 4}}) {
    rig->use(kPlace | slot(8), foot, kFaces[2 + rng() % 4]);
    rig->hold(0, 2 * Blast::kRadius);
  }
  rig->save();

  int in_mid_fall = 0;
  for (int life = 0; life < 12 && !rig->play().simulation().is_ready_to_leave(); ++life) {
    for (auto ticks = rng() % 60; ticks > 0; --ticks) {
      if (rng() % 8 == 0) rig->world().save();
      for (auto steps = rng() % 40; steps > 0; --steps) rig->step_world();
      rig->hold(0);
    }
    rig = std::make_unique<Rig>(rng() % 2 == 0 ? rig->save() : rig->flash());
    in_mid_fall += rig->bodies().empty() ? 0 : 1;
    REQUIRE(rig->census(kLow, {kHigh.x, 40, kHigh.z}) == before);
  }
  rig->run_until_calm();
  CHECK(in_mid_fall >= 2);
  CHECK(rig->census(kLow, kHigh) == before);
  CHECK(rig->census({-9, 7, -9}, {9, 20, 9}).empty());
}

}  // namespace test
