#include "engine/terrain/landscape.hpp"

#include <algorithm>
#include <cstdlib>

namespace engine {
namespace {

// The octaves of the default terrain. Other settings scale them in proportion.
struct Recipe {
  unsigned size;       // in blocks
  int amplitude;       // in 1/16 block
  std::uint32_t seed;  // its use, for derive_seed()
};
using Recipes = std::array<Recipe, kMostOctaves>;
constexpr Recipes kHills{
    {{620, 576, 0}, {250, 336, 1}, {96, 96, 2}, {37, 32, 3}, {19, 16, 11}, {11, 8, 12}}};
constexpr Recipes kRidges{
    {{980, 2240, 5}, {330, 704, 6}, {112, 224, 7}, {41, 64, 10}, {21, 32, 13}, {11, 16, 14}}};
constexpr int kAmplitudeBits = 4;
constexpr int kMeanHeight = kSeaLevel + 20;

constexpr int kToHeight = kNoiseBits + kAmplitudeBits - kHeightBits;

constexpr unsigned scaled(unsigned size, unsigned wanted, unsigned usual) {
  return std::max(size * wanted / usual, 4U);
}

// From 0 at `x` = 0 to kNoiseOne at `x` = kNoiseOne, level at both ends.
int smooth_step(int x) {
  x = std::clamp(x, 0, kNoiseOne);
  return (x * x >> kNoiseBits) * (3 * kNoiseOne - 2 * x) >> kNoiseBits;
}

// Halves the slope just above the water, which makes room for beaches and water meadows.
constexpr int kShore = 10;
int level_the_shore(int height, int sea_height) {
  return height - std::clamp(height - sea_height, 0, kShore << kHeightBits) / 2;
}

}  // namespace

Landscape::Landscape(const Terrain& terrain)
    : sea_height_(terrain.water_level << kHeightBits),
      ranges_(derive_seed(terrain.seed, 4), scaled(2300, terrain.mountain_scale, kRidges[0].size)),
      forest_(derive_seed(terrain.seed, 8), scaled(260, terrain.biome_scale, 330)),
      warmth_(derive_seed(terrain.seed, 9), terrain.biome_scale),
      climate_(derive_seed(terrain.seed, 15), 12 * terrain.biome_scale),
      temperate_reach_(8 * terrain.biome_scale) {
  const auto cook = [&](const Recipes& recipes, int count, unsigned scale, int height) {
    Octaves octaves;
    for (int i = 0; i < count; ++i) {
      const auto& [size, amplitude, use] = recipes[i];
      octaves[i] = {{derive_seed(terrain.seed, use), scaled(size, scale, recipes[0].size)},
                    (amplitude * height << kAmplitudeBits) / recipes[0].amplitude};
    }
    return octaves;
  };
  hills_ = cook(kHills, terrain.hill_octaves, terrain.hill_scale, terrain.hill_height);
  ridges_ =
      cook(kRidges, terrain.mountain_octaves, terrain.mountain_scale, terrain.mountain_height);
}

// Folding noise at zero makes a crest. Each octave rides on the crests of the one before, so that
// the peaks are rugged and the valleys smooth.
[[gnu::section(".text.land")]] int Landscape::mountains(int x, int z) const {
  int weight = smooth_step(ranges_.at(x, z) + kNoiseOne / 8);
  int height = 0;
  for (const auto& [noise, amplitude] : ridges_) {
    if (amplitude == 0 || weight == 0) break;
    const int crest = std::max(kNoiseOne - std::abs(noise.at(x, z)), 0);
    const int ridge = (crest * crest >> kNoiseBits) * weight >> kNoiseBits;
    height += ridge * amplitude;
    weight = std::min(weight, 2 * ridge);
  }
  return height >> kToHeight;
}

[[gnu::section(".text.land")]] int Landscape::height(int x, int z) const {
  int hills = 0;
  for (const auto& [noise, amplitude] : hills_) {
    if (amplitude == 0) break;
    hills += noise.at(x, z) * amplitude;
  }
  const int rough = (kMeanHeight << kHeightBits) + (hills >> kToHeight) + mountains(x, z);
  return level_the_shore(rough, sea_height_);
}

Range Landscape::bounds() const {
  const auto total = [](const Octaves& octaves) {
    int sum = 0;
    for (const Octave& octave : octaves) sum += octave.amplitude;
    return ((sum + sum / 8) >> kAmplitudeBits) + 1;  // noise can pass kNoiseOne by a little
  };
  return {kMeanHeight - total(hills_) - kShore, kMeanHeight + total(hills_) + total(ridges_)};
}

[[gnu::section(".text.land")]] Site Landscape::at(int x, int z) const {
  // The climate is mildest at the origin, so that every game begins among woods and meadows.
  const int distance = std::min(std::max(std::abs(x), std::abs(z)), temperate_reach_);
  const int climate = (climate_.at(x, z) * 256 >> kNoiseBits) * distance / temperate_reach_;
  const int drought = std::max(climate - Site::kExtreme + 40, 0) * 20;
  return {.height = height(x, z),
          .forest = 150 + (forest_.at(x, z) * 520 >> kNoiseBits) - drought,
          .warmth = warmth_.at(x, z) * 256 >> kNoiseBits,
          .climate = climate};
}

}  // namespace engine
