// 3D noise over one chunk, sampled at a few points and interpolated for each pillar of cells.
#pragma once

#include <array>

#include "engine/base/noise.hpp"
#include "engine/content/chunk.hpp"

namespace engine {

class Lattice {
 public:
  // Up a pillar there is a sample every kRise cells, with one above the chunk's ceiling.
  static constexpr int kRise = 4;
  static constexpr int kLevels = kChunkSide / kRise + 2;
  using Levels = std::array<int, kLevels>;

  // Across, there is a sample every 2^`pitch_bits` cells: 4 or 8.
  void start(const ChunkAddress& address, int pitch_bits);
  // Samples one more row, less `bias` at each level. Returns whether the lattice is complete.
  bool sample(const Fractal3& noise, const Levels& bias = {});

  // No value in the chunk is outside these.
  int least() const { return least_; }
  int greatest() const { return greatest_; }

  Levels pillar(int x, int z) const;
  // Bit y is set where a pillar's value is above 0, for 20 cells.
  static unsigned positive(const Levels& levels);

 private:
  static constexpr int kMostPoints = kChunkSide / 4 + 1;

  ChunkAddress address_;
  int pitch_bits_ = 0;
  int row_ = 0;
  int least_ = 0;
  int greatest_ = 0;
  std::array<std::array<Levels, kMostPoints>, kMostPoints> samples_{};  // by z, then x
};

}  // namespace engine
