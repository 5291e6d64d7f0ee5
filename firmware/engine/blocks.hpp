// The block types. Each material comes in a few shades, from dark to light.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace engine {

// A block type, which is its row in the raycaster's colour table.
using Block = std::uint8_t;

// How the raycaster treats a cell: docs/window.md.
enum class Kind : std::uint8_t { kAir, kSolid, kWater, kCustom };

struct Material {
  Block first;
  int shades;
  std::uint32_t darkest;  // 0xRRGGBB
  std::uint32_t lightest;

  constexpr Block shade(int index) const {
    return static_cast<Block>(first + std::clamp(index, 0, shades - 1));
  }
  // `level` runs from 0 to 255, and saturates.
  constexpr Block at_level(int level) const { return shade(level * shades >> 8); }
  constexpr bool has(Block block) const { return block >= first && block < end(); }
  constexpr Block end() const { return static_cast<Block>(first + shades); }
};

inline constexpr Block kAir = 0;
inline constexpr Material kWater{1, 6, 0x1C5C9E, 0x52BCCB};
inline constexpr Material kSand{kWater.end(), 2, 0xD8C48C, 0xF0E0AC};
inline constexpr Material kGrass{kSand.end(), 8, 0x2F6A2E, 0xA8CC52};
inline constexpr Material kPoppies{kGrass.end(), 1, 0xE8584A, 0xE8584A};
inline constexpr Material kButtercups{kPoppies.end(), 1, 0xF8E060, 0xF8E060};
inline constexpr Material kEarth{kButtercups.end(), 1, 0x8A6644, 0x8A6644};
inline constexpr Material kStone{kEarth.end(), 6, 0x646E7E, 0xC8C4B0};
inline constexpr Material kBedrock{kStone.end(), 3, 0x6C6462, 0xA4947C};
inline constexpr Material kSnow{kBedrock.end(), 4, 0xD0E0FA, 0xFFFFFF};
inline constexpr Material kBark{kSnow.end(), 1, 0x6E4C30, 0x6E4C30};
inline constexpr Material kBirchBark{kBark.end(), 1, 0xE4E0D0, 0xE4E0D0};
inline constexpr Material kOakLeaves{kBirchBark.end(), 5, 0x1E5224, 0x64AC3C};
inline constexpr Material kBirchLeaves{kOakLeaves.end(), 5, 0x4C7C28, 0xBCD850};
inline constexpr Material kMapleLeaves{kBirchLeaves.end(), 5, 0x94381C, 0xF8B038};
inline constexpr Material kPineNeedles{kMapleLeaves.end(), 5, 0x143E2E, 0x4C9858};
inline constexpr int kBlockTypes = kPineNeedles.end();

constexpr Kind kind_of(Block block) {
  if (block == kAir) return Kind::kAir;
  return kWater.has(block) ? Kind::kWater : Kind::kSolid;
}
constexpr bool is_foliage(Block block) {
  return block >= kOakLeaves.first && block < kPineNeedles.end();
}
constexpr bool is_trunk(Block block) { return kBark.has(block) || kBirchBark.has(block); }

// The raycaster's colour table.
extern const std::array<std::uint32_t, kBlockTypes> kColourTable;

}  // namespace engine
