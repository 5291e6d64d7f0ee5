// A small picture of a design, for the bar and the palette. The CPU draws it, so every board can.
#pragma once

#include <cstdint>
#include <span>

#include "engine/content/block_table.hpp"

namespace engine {

inline constexpr int kIconSide = 32;
inline constexpr int kIconPixels = kIconSide * kIconSide;

// In RGB565, as seen from above the corner of +x and +z. `filling` is for its kInherit cells.
void draw_icon(const Design& design, int turn, Block filling, const BlockTable& types,
               std::span<std::uint16_t, kIconPixels> icon);
// For a picture of half the resolution.
void halve_icon(std::span<const std::uint16_t, kIconPixels> icon,
                std::span<std::uint16_t, kIconPixels / 4> half);

}  // namespace engine
