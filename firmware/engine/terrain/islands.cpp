#include "engine/terrain/islands.hpp"

#include <algorithm>

#include "engine/terrain/column.hpp"

namespace engine {
namespace {

// What the noise must exceed to make rock. It is out of the noise's reach at both ends.
int threshold_at(int y) {
  constexpr int kAloft = kNoiseOne / 2, kSlope = kNoiseOne / 20, kRamp = 56;
  const int below = std::clamp(Islands::kHeights.first + kRamp - y, 0, kRamp);
  const int above = std::clamp(y - Islands::kHeights.end + kRamp * 2 / 3, 0, kRamp);
  return kAloft + (above - below) * kSlope;
}

}  // namespace

Islands::Islands(const Terrain& terrain)
    : terrain_(terrain),
      noise_(derive_seed(terrain.seed, 44), terrain.island_scale, terrain.island_scale / 2,
             terrain.island_octaves),
      dice_seed_(derive_seed(terrain.seed, 45)) {}

void Islands::start(const ChunkAddress& address) {
  address_ = address;
  lattice_.start(address, address.ring <= 1 ? 3 : 2);
  for (int i = 0; i < Lattice::kLevels; ++i) {
    bias_[i] = threshold_at((address.at.y * kChunkSide + i * Lattice::kRise) << address.ring);
  }
}

std::optional<Block> Islands::filling() const {
  if (lattice_.least() > 0) return kPlainBedrock;
  const bool dry = address_.at.y * kChunkSide >= terrain_.sea(address_.ring);
  if (lattice_.greatest() <= 0 && dry) return kAir;
  return std::nullopt;
}

void Islands::fill(Chunk& chunk, int x, int z) const {
  const int ring = address_.ring;
  const int sea = terrain_.sea(ring) - address_.at.y * kChunkSide;
  const unsigned solid = Lattice::positive(lattice_.pillar(x, z));
  const std::uint32_t dice =
      hash(dice_seed_, address_.at.x * kChunkSide + x, address_.at.z * kChunkSide + z);
  const unsigned soil = ring == 0 ? 15 : 3;  // so many cells must be solid above bare rock

  Chunk::Pillar& pillar = chunk.pillar(x, z);
  pillar = {};
  int lawn = kChunkSide;
  for (int y = 0; y < kChunkSide && (solid >> y != 0 || y < sea); ++y) {
    const unsigned from_here = solid >> y;
    Block block = kPlainBedrock;
    if ((from_here & 1) == 0) {
      if (y >= sea) continue;
      block = kWater.shade(2);
    } else if ((from_here & soil) != soil && y <= sea) {
      block = kSand.shade(1);
    } else if ((from_here & 2) == 0) {
      block = kGrass.shade(4 + static_cast<int>(dice & 1));
      lawn = y + 1;
    } else if ((from_here & soil) != soil) {
      block = kEarth.first;
    }
    pillar[y] = chunk.cell_for(block);
  }
  if (ring == 0 && lawn < kChunkSide && blooms(terrain_.flower_density, dice)) {
    chunk.plant_flower({x, lawn, z}, (dice & 2) != 0 ? kPoppies.first : kButtercups.first);
  }
}

}  // namespace engine
