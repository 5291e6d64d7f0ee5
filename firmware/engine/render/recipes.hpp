// How each block type is textured: its entry in the colour table (docs/design/effects.md).
#pragma once

#include <cstdint>

#include "engine/content/blocks.hpp"

namespace engine {

struct ColourEntry {
  std::uint16_t top;  // RGB565
  std::uint16_t side;
  std::uint32_t recipe;
};

constexpr std::uint16_t rgb565(std::uint32_t rgb) {
  const auto channel = [rgb](int lsb, unsigned most) {
    const unsigned scaled = (rgb >> lsb & 255) * most + 127;
    return (scaled + 1 + (scaled >> 8)) >> 8;  // over 255, sooner than the soft CPU divides
  };
  return static_cast<std::uint16_t>(channel(16, 31) << 11 | channel(8, 63) << 5 | channel(0, 31));
}

// The low 20 bits of its recipe. The noise is the weighted mean of the materials', and the pattern
// that of the heaviest.
std::uint32_t texture_of(const BlockType& type);
ColourEntry colour_entry(const BlockType& type);

// From afar a grassy slope would be mostly the earth sides of its steps. So in the window, coarse
// cells of meadow have the last of the spare types instead, which are green all round.
inline constexpr Shades kDistantGrass{kFirstOwnType - kGrass.count, kGrass.count};
static_assert(kDistantGrass.first >= kBuiltInTypes);

constexpr Block from_afar(Block block) {
  return kGrass.has(block) ? kDistantGrass.shade(block - kGrass.first) : block;
}
ColourEntry distant_grass_entry(int shade);

}  // namespace engine
