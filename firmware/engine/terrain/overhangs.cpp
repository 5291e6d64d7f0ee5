#include "engine/terrain/overhangs.hpp"

#include <algorithm>

namespace engine {

// The noise changes fastest upwards, so that rock is left above what it cuts away.
Overhangs::Overhangs(const Terrain& terrain)
    : noise_(derive_seed(terrain.seed, 40), terrain.overhang_scale, terrain.overhang_scale * 2 / 5,
             1),
      depth_(terrain.mode == TerrainMode::kBoth ? terrain.overhang_depth : 0) {}

bool Overhangs::reach(const ChunkAddress& address, const Column& column) const {
  const int bottom = address.at.y * kChunkSide;
  return depth_ > 0 && address.ring <= 1 && !column.cliffs.empty() && bottom < column.cliffs.end &&
         bottom + kChunkSide > column.cliffs.first - (depth_ >> address.ring) - 1;
}

void Overhangs::start(const ChunkAddress& address) {
  ring_ = address.ring;
  lattice_.start(address, 3);
}

// A cell goes if it is less deep than the noise asks, which is the whole depth from half strength.
unsigned Overhangs::hollow(int x, int z, int ground, int cliff) const {
  if (lattice_.greatest() <= 0) return 0;
  Lattice::Levels levels = lattice_.pillar(x, z);
  for (int i = 0; i < Lattice::kLevels; ++i) {
    const int cut = std::min(2 * levels[i], kNoiseOne) * depth_ * cliff / Spot::kSheer;
    levels[i] = cut - ((ground - i * Lattice::kRise) << (kNoiseBits + ring_));
  }
  return Lattice::positive(levels);
}

}  // namespace engine
