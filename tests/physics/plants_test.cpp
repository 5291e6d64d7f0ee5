// Saplings and grass.
#include "engine/terrain/trees.hpp"
#include "tests/physics/rig.hpp"
#include "tests/support/catch.hpp"

namespace test {
namespace {

constexpr int kSproutAndGrow = Saplings::kMostTicks + 8 * kTicksPerSecond;

constexpr Contents sapling(Block leaves) { return {kAir, Custom{0, design::kSapling, 0, leaves}}; }

struct Garden : Rig {
  explicit Garden(const Int3& origin = {}) : Rig(origin) {
    fill({-4, 0, -4}, {4, 0, 4}, blocks::kEarth);
    stand(20, 0, 20);
  }
};

// The size, if any, of the generator's tree that stands there block for block.
std::optional<int> size_of_tree(Rig& rig, const Int3& foot, Species species) {
  for (int size = 0; size < Woods::kSizes; ++size) {
    const TreeShape shape = Woods::shape_of(rig.world().terrain(), species, size);
    bool is_alike = true;
    for (int n = 0; n < 11 * 11 * 20 && is_alike; ++n) {
      const Int3 at{n % 11 - 5, n / 121, n / 11 % 11 - 5};
      is_alike = rig.get(foot + at) == Contents{shape.block(at)};
    }
    if (is_alike) return size;
  }
  return std::nullopt;
}

}  // namespace

TEST_CASE("a sapling grows into one of the generator's trees, of the kind that its leaves say") {
  const auto [leaves, species] =
      GENERATE(table<Block, Species>({{blocks::kLeaves, Species::kOak},
                                      {kBirchLeaves.first, Species::kBirch},
                                      {kMapleLeaves.first, Species::kMaple},
                                      {kPineNeedles.first, Species::kPine}}));
  Garden garden;
  garden.change(kUp, sapling(leaves), Cause::kPlaced);
  garden.hold(0, Saplings::kLeastTicks - 1);
  CHECK(garden.get(kUp) == sapling(leaves));
  garden.run_until_still();
  CHECK(size_of_tree(garden, kUp, species));
}

TEST_CASE("one that came with the world grows when a player comes near, through power cuts") {
  Garden garden({1'000'000'000, 0, 0});
  garden.set(kUp, sapling(blocks::kLeaves));
  garden.stand(200, 0, 0);
  garden.hold(0, kSproutAndGrow);
  CHECK(garden.get(kUp) == sapling(blocks::kLeaves));

  garden.stand(20, 0, 20);
  for (int ticks = 0; garden.get(kUp).custom; garden.hold(0)) REQUIRE(++ticks < kSproutAndGrow);
  FlashBytes flash = garden.save();
  for (int life = 0; life < 6; ++life) {
    Rig rig(flash, {1'000'000'000, 0, 0});
    rig.stand(20, 0, 20);
    rig.hold(0, kTicksPerSecond);
    flash = rig.save();
  }
  Rig last(flash, {1'000'000'000, 0, 0});
  CHECK(size_of_tree(last, kUp, Species::kOak));
}

TEST_CASE("a sapling waits for soil and light, and its tree replaces nothing") {
  Garden garden;
  garden.fill({-9, 7, -9}, {9, 7, 9}, blocks::kBrick);
  const Int3 on_stone{15, 0, 0};
  for (const Int3 cell : {kUp, on_stone}) garden.change(cell, sapling(blocks::kLeaves));
  garden.hold(0, kSproutAndGrow);
  CHECK(garden.get(kUp).custom);
  garden.change({2, 3, 0}, {blocks::kLamp}, Cause::kPlaced);
  garden.hold(0, kSproutAndGrow);
  CHECK(garden.type_at(kUp) == kBark.first);
  CHECK(garden.get(on_stone).custom);
  CHECK(garden.census({-9, 7, -9}, {9, 7, 9}).at(blocks::kBrick) == 19 * 19);
}

TEST_CASE("grass spreads over the earth that the sky or a lamp lights, and no other") {
  Garden garden;
  garden.fill({1, 6, -9}, {9, 6, 9}, blocks::kBrick);
  garden.fill({-4, 6, -4}, {-3, 6, 4}, blocks::kGlass);
  garden.set({-1, 1, 3}, {blocks::kStone});
  garden.set({}, {blocks::kGrass});
  garden.hold(0, 2 * kTicksPerSecond);
  garden.run_until_still();
  CHECK(garden.census({-4, 0, -4}, {0, 0, 4}).at(blocks::kGrass) == 5 * 9 - 1);
  CHECK(garden.census({1, 0, -4}, {4, 0, 4}).at(blocks::kEarth) == 4 * 9);

  garden.change({-1, 1, 3}, {}, Cause::kDug);
  garden.change({2, 5, 4}, {blocks::kLamp}, Cause::kPlaced);
  garden.run_until_still();
  CHECK(garden.type_at({-1, 0, 3}) == blocks::kGrass);
  CHECK(garden.type_at({4, 0, 0}) == blocks::kGrass);
  CHECK(garden.type_at({4, 0, -1}) == blocks::kEarth);
}

TEST_CASE("untouched terrain does not change by itself") {
  Rig rig(blank_flash());
  rig.play().teleport(rig.world().arrive(rig.world().beginning()));
  rig.hold(0, 2 * Grass::kMostTicks);
  CHECK(rig.world().own_changes() == 0);
}

}  // namespace test
