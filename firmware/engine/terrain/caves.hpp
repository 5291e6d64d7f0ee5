// Caves: winding tunnels, where two fields of 3D simplex noise are both near zero.
#pragma once

#include <array>
#include <cstdint>

#include "engine/content/chunk.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

// The fields are sampled at the corners of a chunk's eight octants and interpolated within them.
class Caves {
 public:
  static constexpr int kOctants = 8;
  static constexpr Range kHeights{-48, 144};  // in blocks

  explicit Caves(const Terrain& terrain);

  // Whether there can be caves at this chunk's height.
  bool reach(const ChunkAddress& address) const;

  // Samples the fields, and leaves nothing hollow.
  void start(const ChunkAddress& address);
  void carve(int octant);

  bool any() const { return any_; }
  // Bit y is set if the cell (x, y, z) is hollow. Only meaningful if any().
  unsigned hollow(int x, int z) const { return hollow_[z * kChunkSide + x]; }

 private:
  struct Fields {
    int a;
    int b;
  };

  Fractal3 noise_a_;
  Fractal3 noise_b_;
  int width_;                           // in percent of the usual
  std::array<Fields, 27> lattice_{};    // y fastest, then x, then z
  std::array<int, kChunkSide> bore_{};  // by y: how near zero the fields must be
  std::array<std::uint16_t, kChunkArea> hollow_{};
  bool any_ = false;
};

}  // namespace engine
