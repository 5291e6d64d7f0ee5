// What lies on the ground over one chunk's footprint. The chunks above one another share it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/content/chunk.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

inline constexpr Block kPlainBedrock = kBedrock.shade(1);

// Whether random `dice` put a flower on open grass. At a density of 100%, one cell in 64 has one.
constexpr bool blooms(unsigned density, std::uint32_t dice) {
  return (dice >> 8 & 4095) * 100 < density * 64;
}

// One cell of the footprint. Heights count cells of the column's ring.
struct Spot {
  enum Flower : std::uint8_t { kNoFlower, kPoppy, kButtercup };
  enum Trunk : std::uint8_t { kNoTrunk, kBrownTrunk, kWhiteTrunk };
  static constexpr int kSheer = 15;

  std::uint32_t crown;       // bit n: leaves n cells above `ground`
  std::uint16_t cliff : 4;   // how deeply overhangs may cut, up to kSheer
  std::int16_t ground : 12;  // the first cell that is not ground
  std::uint8_t surface : 6;  // the top of the ground, or of the lake if `ground` is under water
  Flower flower : 2;
  std::uint8_t foliage : 6;  // the middle one of the three shades that the crown has
  Trunk trunk : 2;           // fills the gaps from the ground to the top of the crown
};

struct Column {
  static constexpr int kNothing = INT_MIN;  // the top, where there is no terrain

  std::array<Spot, kChunkArea> spots;  // only where the terrain has land
  int lowest_ground;
  int top;       // the first cell above all ground, water and plants
  Range cliffs;  // the values of `ground` among the spots that are cliffs

  Spot& spot(int x, int z) { return spots[z * kChunkSide + x]; }
  const Spot& spot(int x, int z) const { return spots[z * kChunkSide + x]; }
};

}  // namespace engine
