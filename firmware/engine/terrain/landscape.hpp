// The lie of the land: smooth fields over x and z, from 2D simplex noise.
#pragma once

#include <array>
#include <cstdint>

#include "engine/base/noise.hpp"
#include "engine/content/terrain_limits.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

inline constexpr int kSeaLevel = TerrainSettings{}.water_level;  // unless a world says otherwise
inline constexpr int kTreeLine = 140;
inline constexpr int kSnowLine = 164;

inline constexpr int kHeightBits = 8;

struct Site {
  // A climate beyond this is desert, and beyond its negative snowy taiga.
  static constexpr int kExtreme = 150;

  int height = 0;   // of the ground, in 1/256 block
  int forest = 0;   // trees in 256 plots; it runs on below 0 and above 256
  int warmth = 0;   // about -256 to 256; chooses the trees, and how dry the grass is
  int climate = 0;  // the same range, over much longer distances
};

class Landscape {
 public:
  explicit Landscape(const Terrain& terrain);
  Site at(int x, int z) const;
  int height(int x, int z) const;
  // No ground is lower or higher than this, in blocks.
  Range bounds() const;

 private:
  struct Octave {
    Noise2 noise;
    int amplitude = 0;  // in 1/16 block; 0 ends the list
  };
  using Octaves = std::array<Octave, kMostOctaves>;

  int mountains(int x, int z) const;

  int sea_height_;
  Octaves hills_;
  Noise2 ranges_;
  Octaves ridges_;
  Noise2 forest_;
  Noise2 warmth_;
  Noise2 climate_;
  int temperate_reach_;  // in blocks
};

}  // namespace engine
