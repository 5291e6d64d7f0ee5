// The generator: noise, land, trees and caves.
#include <algorithm>
#include <cstdlib>
#include <random>

#include "engine/terrain/probe.hpp"
#include "engine/terrain/viewpoint.hpp"
#include "tests/support/catch.hpp"

namespace {

using namespace engine;

Int3 anywhere(std::mt19937& rng) {
  std::uniform_int_distribution<int> along(-kWorldReach, kWorldReach - 2048);
  return {along(rng) & ~127, 0, along(rng) & ~127};
}

// Calls `visit` for each (x, z) of a square, a column at a time, which keeps a probe quick.
void scan(Int3 corner, int side, auto visit) {
  for (int column = 0; column < side * side / kChunkArea; ++column) {
    const int x = corner.x + column % (side / kChunkSide) * kChunkSide;
    const int z = corner.z + column / (side / kChunkSide) * kChunkSide;
    for (int spot = 0; spot < kChunkArea; ++spot) visit(x + spot % 16, z + spot / 16);
  }
}

Block top_block(Probe& probe, int x, int z) { return probe.block({x, probe.surface(x, z) - 1, z}); }

}  // namespace

TEST_CASE("noise is as full and as smooth at the world's edge as at its origin") {
  const int start = GENERATE(-kWorldReach, -10'000, kWorldReach - 20'000);
  const Noise2 flat(7, 64);
  const Noise3 solid(7, 64, 64);
  const auto check = [&](auto sample) {
    int least = 0, greatest = 0, steepest = 0;
    for (int i = start; i < start + 20'000; ++i) {
      least = std::min(least, sample(i));
      greatest = std::max(greatest, sample(i));
      steepest = std::max(steepest, std::abs(sample(i + 1) - sample(i)));
    }
    CAPTURE(start, least, greatest, steepest);
    CHECK(std::min(-least, greatest) > kNoiseOne * 7 / 10);
    CHECK(std::max(-least, greatest) < kNoiseOne * 11 / 10);
    CHECK(steepest < kNoiseOne / 8);
  };
  check([&](int i) { return flat.at(i, start); });
  check([&](int i) { return solid.at(start, i, start); });
}

TEST_CASE("there are at least 60 blocks of relief within 400 blocks of anywhere") {
  std::mt19937 rng(1);
  int highest_of_all = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const std::uint32_t seed = rng();
    const Int3 at = anywhere(rng);
    const Landscape landscape(seed);
    int lowest = INT_MAX, highest = INT_MIN;
    for (int z = -400; z <= 400; z += 16) {
      for (int x = -400; x <= 400; x += 16) {
        if (x * x + z * z > 400 * 400) continue;
        const int height = landscape.height(at.x + x, at.z + z) >> kHeightBits;
        lowest = std::min(lowest, height);
        highest = std::max(highest, height);
      }
    }
    CAPTURE(seed, at.x, at.z);
    CHECK(highest - lowest >= 60);
    highest_of_all = std::max(highest_of_all, highest);
  }
  CHECK(highest_of_all > kSnowLine + 50);
}

TEST_CASE("trees stand on the ground, and their crowns are whole across chunk borders") {
  std::mt19937 rng(2);
  int trees = 0, on_borders = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const std::uint32_t seed = rng();
    Probe probe(seed), beside(seed);
    scan(anywhere(rng), 128, [&](int x, int z) {
      const int ground = probe.ground(x, z);
      if (!is_trunk(probe.block({x, ground, z}))) return;
      CAPTURE(seed, x, z);
      ++trees;
      REQUIRE(kind_of(probe.block({x, ground - 1, z})) == Kind::kSolid);
      REQUIRE(is_foliage(top_block(probe, x, z)));
      if ((x + 1) % kChunkSide > 2 && (z + 1) % kChunkSide > 2) return;
      ++on_borders;
      for (const auto& [dx, dz] : {std::pair{2, 0}, {-2, 0}, {0, 2}, {0, -2}}) {
        if (beside.ground(x + dx, z + dz) > ground + 2) continue;  // the hill hides low branches
        REQUIRE(is_foliage(top_block(beside, x + dx, z + dz)));
      }
    });
  }
  CHECK(trees > 300);
  CHECK(on_borders > 100);
}

TEST_CASE("caves wind under the land, open to the sky here and there, and drain no lake") {
  std::mt19937 rng(3);
  int underground = 0, hollow = 0, mouths = 0, lake_bed = 0, spots = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const std::uint32_t seed = rng();
    Probe surface(seed), depths(seed);
    scan(anywhere(rng), 96, [&](int x, int z) {
      const int ground = surface.ground(x, z);
      const Block top = surface.block({x, ground - 1, z});
      ++spots;
      mouths += top == kAir ? 1 : 0;
      if (ground < kSeaLevel) {
        ++lake_bed;
        if (!kSand.has(top)) FAIL("seed " << seed << ": no lake bed at " << x << ", " << z);
        return;
      }
      for (int y = 0; y < kChunkSide; ++y, ++underground) {
        hollow += depths.block({x, y, z}) == kAir ? 1 : 0;
      }
    });
  }
  CAPTURE(underground, hollow, mouths, spots);
  CHECK(hollow > underground / 50);
  CHECK(hollow < underground / 5);
  CHECK(mouths > spots / 500);
  CHECK(mouths < spots / 20);
  CHECK(lake_bed > spots / 50);
}

TEST_CASE("the coarse rings show the same hills, lakes and forests as the finest") {
  const int ring = GENERATE(1, 2, 3);
  std::mt19937 rng(4);
  int cells = 0, height_error = 0, wrong_shore = 0, fine_leaves = 0, coarse_leaves = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const std::uint32_t seed = rng();
    Probe fine(seed), coarse(seed, ring);
    scan(anywhere(rng), 128, [&](int x, int z) {
      const int within = (1 << ring) - 1, middle = 1 << ring >> 1;
      if ((x & within) != middle || (z & within) != middle) return;
      const Block near = top_block(fine, x, z), far = top_block(coarse, x, z);
      ++cells;
      height_error += std::abs(fine.ground(x, z) - coarse.ground(x, z));
      wrong_shore += kWater.has(near) != kWater.has(far) ? 1 : 0;
      fine_leaves += is_foliage(near) ? 1 : 0;
      coarse_leaves += is_foliage(far) ? 1 : 0;
    });
  }
  CAPTURE(ring, cells, height_error, wrong_shore, fine_leaves, coarse_leaves);
  CHECK(height_error < cells << ring >> 1);  // half a cell on average
  CHECK(wrong_shore < cells / 50);
  CHECK(fine_leaves > cells / 10);
  CHECK(std::abs(coarse_leaves - fine_leaves) < fine_leaves / 8);
}

TEST_CASE("a height above the surface counts from the top of the highest block") {
  std::mt19937 rng(5);
  for (int trial = 0; trial < 50; ++trial) {
    const std::uint32_t seed = rng();
    const Int3 at = anywhere(rng);
    const Teleport teleport{{{at.x * kOneBlock, 0, at.z * kOneBlock}}, true};
    const Int3 eye = arrive(seed, teleport).block();
    Probe probe(seed);
    CAPTURE(seed, eye.x, eye.y, eye.z);
    CHECK(probe.block({eye.x, eye.y - 1, eye.z}) != kAir);
    int blocks_above = 0;
    for (int y = eye.y; y < 512; ++y) blocks_above += probe.block({eye.x, y, eye.z}) != kAir;
    CHECK(blocks_above == 0);
  }
}
