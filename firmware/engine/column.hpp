// What lies on the ground over one chunk's footprint. The chunks above one another share it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/chunk.hpp"

namespace engine {

// One cell of the footprint. Heights count cells of the column's ring.
struct Spot {
  enum Trunk : std::uint8_t { kNoTrunk, kBrownTrunk, kWhiteTrunk };

  std::uint32_t crown;       // bit n: leaves n cells above `ground`
  std::int16_t ground;       // the first cell that is not ground
  std::uint8_t surface;      // the top of the ground, or of the lake if `ground` is under water
  std::uint8_t foliage : 6;  // the middle one of the three shades that the crown has
  Trunk trunk : 2;           // fills the gaps from the ground to the top of the crown
};

struct Column {
  std::array<Spot, kChunkArea> spots;
  int lowest_ground;
  int top;  // the first cell above all ground, water and trees

  Spot& spot(int x, int z) { return spots[z * kChunkSide + x]; }
  const Spot& spot(int x, int z) const { return spots[z * kChunkSide + x]; }
};

}  // namespace engine
