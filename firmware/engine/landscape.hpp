// The lie of the land: smooth fields over x and z, from 2D simplex noise.
#pragma once

#include <array>
#include <cstdint>

#include "engine/noise.hpp"

namespace engine {

inline constexpr int kSeaLevel = 32;  // lakes fill the blocks below this
inline constexpr int kTreeLine = 140;
inline constexpr int kSnowLine = 164;

inline constexpr int kHeightBits = 8;

struct Site {
  int height = 0;  // of the ground, in 1/256 block
  int forest = 0;  // trees in 256 plots; it runs on below 0 and above 256
  int warmth = 0;  // about -256 to 256; chooses the trees, and how dry the grass is
};

class Landscape {
 public:
  explicit Landscape(std::uint32_t seed);
  Site at(int x, int z) const;
  int height(int x, int z) const;

 private:
  int mountains(int x, int z) const;

  std::array<Noise2, 4> hills_;
  Noise2 ranges_;
  std::array<Noise2, 4> ridges_;
  Noise2 forest_;
  Noise2 warmth_;
};

}  // namespace engine
