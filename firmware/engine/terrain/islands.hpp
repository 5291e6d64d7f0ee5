// The terrain of 3D noise alone: a sea bed, stacks and arches, and islands floating above them.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/terrain/lattice.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

class Islands {
 public:
  // In blocks: all is rock below this, and no rock is above it.
  static constexpr Range kHeights{-16, 208};

  explicit Islands(const Terrain& terrain);

  void start(const ChunkAddress& address);
  // Returns whether the noise is all sampled.
  bool step() { return lattice_.sample(noise_, bias_); }

  // Then: the block that fills the chunk, if there is only one.
  std::optional<Block> filling() const;
  void fill(Chunk& chunk, int x, int z) const;

 private:
  Terrain terrain_;
  Fractal3 noise_;
  std::uint32_t dice_seed_;
  ChunkAddress address_;
  Lattice::Levels bias_{};
  Lattice lattice_;
};

}  // namespace engine
