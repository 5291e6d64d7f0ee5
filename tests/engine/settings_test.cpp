// What each of a world's settings does to its terrain.
#include <algorithm>
#include <memory>
#include <set>

#include "engine/base/sight.hpp"
#include "engine/storage/format.hpp"
#include "engine/terrain/probe.hpp"
#include "engine/terrain/starting_place.hpp"
#include "engine/terrain/viewpoint.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;

Terrain in_mode(TerrainMode mode, std::uint32_t seed = 5) {
  Terrain terrain(seed);
  terrain.mode = mode;
  return terrain;
}

// What is in some columns of chunks, spread over several kilometres.
struct Census {
  int water = 0, highest_water = INT_MIN, flowers = 0, trunks = 0, roofs = 0, tallest_tree = 0,
      shortest_tree = INT_MAX;
  std::uint32_t checksum = 0;

  explicit Census(const Terrain& terrain, int columns = 40, int ring = 0) {
    const auto probe = std::make_unique<Probe>(terrain);
    std::vector<ChunkData> stack(20 >> ring);
    for (int column = 0; column < columns; ++column) {
      for (int y = 0; y < std::ssize(stack); ++y) {
        probe->read({ring, {column % 8 * 23 - 90, y, column / 8 * 31 - 70}}, stack[y]);
        flowers += std::ssize(stack[y].customs());
        checksum = engine::crc32(storage::bytes_of(stack[y].cells), checksum);
        for (const Custom& flower : stack[y].customs()) {
          checksum =
              engine::crc32(storage::bytes_of(flower).first(offsetof(Custom, coat)), checksum);
          if (!kGrass.has(stack[y].cells.at(flower.cell - kChunkArea)) ||
              stack[y].cells[flower.cell] != kAir) {
            FAIL("a flower that does not stand on grass");
          }
        }
      }
      for (int spot = 0; spot < kChunkArea; ++spot) count_pillar(stack, spot);
    }
  }

 private:
  void count_pillar(const std::vector<ChunkData>& stack, int spot) {
    Block below = kPlainBedrock;
    int foot = -1, crown = 0;
    for (int y = 0; y < kChunkSide * std::ssize(stack); ++y) {
      const Block block = stack[y / kChunkSide].cells[y % kChunkSide * kChunkArea + spot];
      if (kWater.has(block)) {
        ++water;
        highest_water = std::max(highest_water, y);
      }
      if (is_trunk(block) && foot < 0) foot = y;
      if (is_foliage(block)) crown = y + 1;
      roofs +=
          below == kAir && kind_of(block) == Kind::kSolid && !is_foliage(block) && !is_trunk(block);
      below = block;
    }
    if (foot < 0) return;
    ++trunks;
    tallest_tree = std::max(tallest_tree, crown - foot);
    shortest_tree = std::min(shortest_tree, crown - foot);
  }
};

}  // namespace

// If this fails, old worlds would change round their edits. Keep version 1, and add another.
TEST_CASE("version 1 of the generator gives the blocks that it always has") {
  std::vector<std::uint32_t> checksums;
  for (const TerrainMode mode : {TerrainMode::k2d, TerrainMode::k3d, TerrainMode::kBoth}) {
    for (const int ring : {0, 2}) checksums.push_back(Census(in_mode(mode), 16, ring).checksum);
  }
  CHECK(checksums == std::vector<std::uint32_t>{0x5BF7'7DB7, 0x29C6'76EF, 0x5841'A415, 0x43E3'4CF4,
                                                0x72FA'A118, 0x29C6'76EF});
}

TEST_CASE("only 3D noise leaves rock above air, and each mode has its own features") {
  const Census flat(in_mode(TerrainMode::k2d)), both(in_mode(TerrainMode::kBoth));
  CHECK(flat.roofs == 0);
  CHECK(both.roofs > 500);
  CHECK(flat.trunks == both.trunks);

  Terrain cliffs = in_mode(TerrainMode::kBoth);
  cliffs.cave_width = 0;
  cliffs.mountain_scale = 300;
  CHECK(Census(cliffs).roofs > 50);
  cliffs.overhang_depth = 0;
  CHECK(Census(cliffs).roofs == 0);

  const Census islands(in_mode(TerrainMode::k3d));
  CHECK(islands.roofs > 1000);
  CHECK(islands.water > 1000);
  CHECK(islands.flowers > 10);
  CHECK(Probe(in_mode(TerrainMode::kNone)).block({0, -999, 0}) == kAir);
}

TEST_CASE("water, trees and flowers follow their settings") {
  Terrain terrain;
  const Census usual(terrain);
  CHECK(usual.highest_water == 31);
  CHECK(usual.trunks > 20);
  CHECK(usual.flowers > 10);

  terrain.flower_density = 1000;
  terrain.tree_density = 30;
  const Census blooming(terrain);
  CHECK(blooming.flowers > 7 * usual.flowers);
  CHECK(blooming.trunks < usual.trunks / 2);

  terrain.flower_density = terrain.tree_density = 0;
  terrain.water_level = 60;
  const Census flooded(terrain);
  CHECK(flooded.highest_water == 59);
  CHECK(flooded.flowers + flooded.trunks == 0);
}

TEST_CASE("trees keep within the least and greatest height and width") {
  const auto [least, greatest] = GENERATE(std::pair{5, 7}, std::pair{20, 26});
  Terrain terrain = in_mode(TerrainMode::k2d);
  terrain.hill_height = terrain.mountain_height = 0;
  terrain.least_tree_height = least;
  terrain.greatest_tree_height = greatest;
  const Census census(terrain);
  CHECK(census.shortest_tree >= least);
  CHECK(census.tallest_tree <= greatest);
  CHECK(census.tallest_tree > census.shortest_tree);

  for (const Species species : {Species::kOak, Species::kBirch, Species::kPine}) {
    for (int width = 3; width <= kWidestTree; width += 2) {
      const TreeShape shape(species, least, width);
      const int reach = width / 2;
      CAPTURE(species, width);
      CHECK(shape.tuft(reach * reach).leaves != 0);
      CHECK(shape.tuft((reach + 1) * (reach + 1)).leaves == 0);
    }
  }
}

TEST_CASE("every setting changes some terrain, and none at its limits breaks the generator") {
  Terrain land, islands = in_mode(TerrainMode::k3d);
  land.mountain_scale = 300;  // for cliffs
  for (Terrain* terrain : {&land, &islands}) {
    const std::uint32_t usual = Census(*terrain, 8).checksum;
    for_each_limit(*terrain, [&](const Limit& limit, auto& member) {
      if ((limit.group == "islands") != (terrain == &islands)) return;
      const auto before = member;
      std::set<std::uint32_t> checksums{usual};
      for (const int value : {limit.least, limit.greatest}) {
        member = value;
        checksums.insert(Census(*terrain, 8).checksum);
      }
      member = before;
      CAPTURE(limit.group, limit.key);
      CHECK(checksums.size() > 1);
    });
  }
}

TEST_CASE("there are deserts, snowfields, meadows and woods of every species") {
  std::set<std::string_view> seen;
  Probe probe(Terrain{});
  for (int i = 0; i < 2500; ++i) {
    const int x = i % 50 * 203, z = i / 50 * 211, y = probe.surface(x, z);
    if (y < kTreeLine - 30) seen.insert(built_in_name(probe.block({x, y - 1, z})));
  }
  for (const char* name : {"dune", "snowfield", "meadow", "beach", "water", "oak-leaves",
                           "birch-leaves", "maple-leaves", "pine-needles"}) {
    CAPTURE(name);
    CHECK(seen.contains(name));
  }
}

TEST_CASE("a world of a given size ends there, and begins within it") {
  Terrain terrain = in_mode(GENERATE(TerrainMode::kBoth, TerrainMode::k3d));
  terrain.size = 101;
  Probe probe(terrain);
  for (const int at : {-52, -51, -50, 0, 50, 51, 5000}) {
    CAPTURE(at);
    CHECK((probe.block({at, -100, 3}) != kAir) == (std::abs(at) <= 50));
    CHECK((probe.block({3, -100, at}) != kAir) == (std::abs(at) <= 50));
  }
  const Int3 start = arrive(terrain, starting_place(terrain, 0)).block();
  CHECK(std::max(std::abs(start.x), std::abs(start.z)) <= 50);
}

TEST_CASE("a new game starts on dry, open ground, with nothing close before the eye") {
  constexpr int kSeeds = 40, kEye = kOneBlock * 13 / 4;
  int clear_views = 0;
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    CAPTURE(seed);
    const Camera camera = arrive(seed, starting_place(seed, kEye));
    const Int3 eye = camera.block();
    Probe probe(seed);
    CHECK(camera.position.y == probe.ground(eye.x, eye.z) * kOneBlock + kEye);
    CHECK(kind_of(probe.block({eye.x, eye.y - 4, eye.z})) == Kind::kSolid);
    bool clear = true;
    for (Sight sight(camera, 24); clear && sight.advance();)
      clear = probe.block(sight.cell()) == kAir;
    clear_views += clear ? 1 : 0;
  }
  CHECK(clear_views == kSeeds);
}
