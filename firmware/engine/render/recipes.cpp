#include "engine/render/recipes.hpp"

#include <algorithm>
#include <array>

namespace engine {
namespace {

enum Stretch : std::uint8_t { kEven, kUpright, kFlat };
enum Pattern : std::uint8_t { kNone, kTurf, kBricks, kPlanks, kSetts, kFrame, kWeave, kDapples };

struct Recipe {
  std::array<std::uint8_t, 3> amplitudes;  // 0 to 31, of noise 1, 4 and 16 texels across
  Stretch stretch = kEven;
  Pattern pattern = kNone;
};

// In the order of Material.
constexpr std::array<Recipe, kMaterials> kRecipes{{
    {{2, 2, 1}},                     // plain
    {{8, 8, 9}, kEven, kTurf},       // grass
    {{9, 9, 5}},                     // earth
    {{5, 11, 8}},                    // stone
    {{4, 3, 4}, kFlat},              // sand
    {{1, 2, 3}},                     // snow
    {{16, 8, 3}, kUpright},          // bark
    {{12, 12, 7}, kEven, kDapples},  // leaves
    {{7, 4, 2}, kFlat, kPlanks},     // planks
    {{5, 7, 3}, kEven, kBricks},     // brick
    {{7, 13, 4}, kEven, kSetts},     // cobble
    {{3, 2, 1}, kFlat},              // metal
    {{3, 2, 2}, kEven, kWeave},      // cloth
    {{1, 2, 0}, kEven, kFrame},      // glass
    {{3, 4, 3}, kFlat},              // water
    {{4, 6, 0}},                     // lamp
}};

// What the surface hides, in 32nds, and what each block behind it adds, in 256ths.
constexpr std::uint32_t kWaterOpacity = 10, kWaterDensity = 16;
constexpr std::uint32_t kGlassOpacity = 8, kGlassDensity = 12;

}  // namespace

std::uint32_t texture_of(const BlockType& type) {
  const auto recipe_of = [](const Share& share) -> const Recipe& {
    return kRecipes[static_cast<unsigned>(share.material) % kMaterials];
  };
  std::uint32_t word = 0;
  for (unsigned octave = 0; octave < 3; ++octave) {
    unsigned sum = 0, total = 0;
    for (const Share& share : type.mix) {
      sum += recipe_of(share).amplitudes[octave] * share.weight;
      total += share.weight;
    }
    word |= (sum + total / 2) / std::max(total, 1U) << 5 * octave;
  }
  const Recipe& heaviest = recipe_of(std::ranges::max(type.mix, {}, &Share::weight));
  return word | heaviest.stretch << 15 | heaviest.pattern << 17;
}

ColourEntry colour_entry(const BlockType& type) {
  std::uint32_t word = texture_of(type) | (type.emissive ? 1U : 0U) << 20;
  if (type.substance == Substance::kWater) word |= kWaterOpacity << 21 | kWaterDensity << 26;
  if (type.substance == Substance::kGlass) word |= kGlassOpacity << 21 | kGlassDensity << 26;
  return {rgb565(type.top), rgb565(type.side), word};
}

ColourEntry distant_grass_entry(int shade) {
  BlockType type = built_in_type(kGrass.shade(shade));
  const auto quarter = [](std::uint32_t rgb) { return rgb >> 2 & 0x3F'3F3F; };
  type.side = 3 * quarter(type.top) + quarter(type.side);
  return colour_entry(type);
}

}  // namespace engine
