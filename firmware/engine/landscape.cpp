#include "engine/landscape.hpp"

#include <algorithm>
#include <cstdlib>

namespace engine {
namespace {

struct Octave {
  unsigned size;  // in blocks
  int amplitude;  // in blocks
};

constexpr std::array<Octave, 4> kHills{{{620, 36}, {250, 21}, {96, 6}, {37, 2}}};
constexpr std::array<Octave, 4> kRidges{{{980, 140}, {330, 44}, {112, 14}, {41, 4}}};
constexpr int kMeanHeight = kSeaLevel + 20;

constexpr int kToHeight = kNoiseBits - kHeightBits;

// From 0 at `x` = 0 to kNoiseOne at `x` = kNoiseOne, level at both ends.
int smooth_step(int x) {
  x = std::clamp(x, 0, kNoiseOne);
  return (x * x >> kNoiseBits) * (3 * kNoiseOne - 2 * x) >> kNoiseBits;
}

// Halves the slope just above the water, which makes room for beaches and water meadows.
int level_the_shore(int height) {
  constexpr int kShore = 10 << kHeightBits;
  return height - std::clamp(height - (kSeaLevel << kHeightBits), 0, kShore) / 2;
}

}  // namespace

Landscape::Landscape(std::uint32_t seed)
    : hills_{{{derive_seed(seed, 0), kHills[0].size},
              {derive_seed(seed, 1), kHills[1].size},
              {derive_seed(seed, 2), kHills[2].size},
              {derive_seed(seed, 3), kHills[3].size}}},
      ranges_(derive_seed(seed, 4), 2300),
      ridges_{{{derive_seed(seed, 5), kRidges[0].size},
               {derive_seed(seed, 6), kRidges[1].size},
               {derive_seed(seed, 7), kRidges[2].size},
               {derive_seed(seed, 10), kRidges[3].size}}},
      forest_(derive_seed(seed, 8), 260),
      warmth_(derive_seed(seed, 9), 330) {}

// Folding noise at zero makes a crest. Each octave rides on the crests of the one before, so that
// the peaks are rugged and the valleys smooth.
int Landscape::mountains(int x, int z) const {
  int weight = smooth_step(ranges_.at(x, z) + kNoiseOne / 8);
  int height = 0;
  for (unsigned octave = 0; octave < kRidges.size() && weight > 0; ++octave) {
    const int crest = std::max(kNoiseOne - std::abs(ridges_[octave].at(x, z)), 0);
    const int ridge = (crest * crest >> kNoiseBits) * weight >> kNoiseBits;
    height += ridge * kRidges[octave].amplitude;
    weight = std::min(weight, 2 * ridge);
  }
  return height >> kToHeight;
}

int Landscape::height(int x, int z) const {
  int hills = 0;
  for (unsigned octave = 0; octave < kHills.size(); ++octave) {
    hills += hills_[octave].at(x, z) * kHills[octave].amplitude;
  }
  return level_the_shore((kMeanHeight << kHeightBits) + (hills >> kToHeight) + mountains(x, z));
}

Site Landscape::at(int x, int z) const {
  return {.height = height(x, z),
          .forest = 150 + (forest_.at(x, z) * 520 >> kNoiseBits),
          .warmth = warmth_.at(x, z) * 256 >> kNoiseBits};
}

}  // namespace engine
