// Overhangs: notches that 3D simplex noise cuts into steep ground.
#pragma once

#include "engine/terrain/column.hpp"
#include "engine/terrain/lattice.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

class Overhangs {
 public:
  explicit Overhangs(const Terrain& terrain);

  // Whether any can be seen in this chunk.
  bool reach(const ChunkAddress& address, const Column& column) const;

  void start(const ChunkAddress& address);
  // Returns whether the noise is all sampled.
  bool step() { return lattice_.sample(noise_); }

  // Bit y is set if the cell (x, y, z) is cut away. `ground` counts from the chunk's bottom.
  unsigned hollow(int x, int z, int ground, int cliff) const;

 private:
  Fractal3 noise_;
  int depth_;  // in blocks
  int ring_ = 0;
  Lattice lattice_;
};

}  // namespace engine
