// The block types that every world has: nature's, in shades, and the plain ones to build with.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/content/content.hpp"

namespace engine {

// How the raycaster treats a cell: docs/design/window.md.
enum class Kind : std::uint8_t { kEmpty, kSolid, kWater, kCustom };
// How one flows: engine/content/fluids.hpp.
enum class Fluid : std::uint8_t { kNone, kWater, kLava };

// A run of block types that differ only in colour, from dark to light.
struct Shades {
  Block first;
  int count;

  constexpr Block shade(int index) const {
    return static_cast<Block>(first + std::clamp(index, 0, count - 1));
  }
  // `level` runs from 0 to 255, and saturates.
  constexpr Block at_level(int level) const { return shade(level * count >> 8); }
  constexpr bool has(Block block) const { return block >= first && block < end(); }
  constexpr Block end() const { return static_cast<Block>(first + count); }
};

// What the generator uses. World files store these numbers.
inline constexpr Shades kWater{1, 6};
inline constexpr Shades kSand{kWater.end(), 2};
inline constexpr Shades kGrass{kSand.end(), 8};
inline constexpr Shades kPoppies{kGrass.end(), 1};  // petals
inline constexpr Shades kButtercups{kPoppies.end(), 1};
inline constexpr Shades kEarth{kButtercups.end(), 1};
inline constexpr Shades kStone{kEarth.end(), 6};
inline constexpr Shades kBedrock{kStone.end(), 3};
inline constexpr Shades kSnow{kBedrock.end(), 4};
inline constexpr Shades kBark{kSnow.end(), 1};
inline constexpr Shades kBirchBark{kBark.end(), 1};
inline constexpr Shades kOakLeaves{kBirchBark.end(), 5};
inline constexpr Shades kBirchLeaves{kOakLeaves.end(), 5};
inline constexpr Shades kMapleLeaves{kBirchLeaves.end(), 5};
inline constexpr Shades kPineNeedles{kMapleLeaves.end(), 5};
inline constexpr Shades kDunes{kPineNeedles.end(), 4};
inline constexpr int kNaturalTypes = 64;  // all of the above are below this
static_assert(kDunes.end() <= kNaturalTypes);

// What to build with. World files store these numbers too.
namespace blocks {
enum : Block {
  kWater = engine::kWater.shade(3),
  kStone = kNaturalTypes,
  kEarth,
  kGrass,
  kSand,
  kPlanks,
  kBrick,
  kCobble,
  kGlass,
  kLamp,
  kLog,
  kLeaves,
  kSnow,
  kMetal,
  kCloth,
  kPlaster,
  kGravel,
  kSandstone,
  kMossyCobble,
  kClay,
  kIce,
  kLava,
  kGold,
  kCoal,
  kRed,
  kOrange,
  kYellow,
  kGreen,
  kBlue,
  kPurple,
  kPortal,
  // Each of these is placed in a design: see design_of_type().
  kLever,
  kButton,
  kPressurePlate,
  kWire,
  kInverter,
  kDelay,
  kSignalLamp,
  kDoor,
  kTrapdoor,
  kGate,
  kPiston,
  // The player is offered none from here on. These two are how machines show while they are on.
  kLiveWire,
  kLitLamp,
  kEnd,
};
}  // namespace blocks
// Shade n is the head of a piston that is to pull back n + 1 blocks.
inline constexpr Shades kPistonHeads{blocks::kEnd, 12};
// The types from here up to kFirstOwnType are spare, but for those of engine/content/fluids.hpp.
inline constexpr int kBuiltInTypes = kPistonHeads.end();
static_assert(kBuiltInTypes <= kFirstOwnType);

struct MaterialInfo {
  std::string_view name;
  std::uint32_t top;  // 0xRRGGBB
  std::uint32_t side;
};
const MaterialInfo& info_of(Material material);
std::optional<Material> material_named(std::string_view name);

// The block type whose colours are the weighted mean of its materials'. It is water or glass if
// over half of it is, and glows if any of it is lamp. The shares come out heaviest first.
BlockType blend(std::array<Share, 4> mix);

// For any type below kFirstOwnType. A spare one is plain grey.
const BlockType& built_in_type(Block type);
// Such as "brick". All the shades of a run share a name, and a spare type has an empty one.
std::string_view built_in_name(Block type);
// The plain block of that name, or else the middle shade of nature's.
std::optional<Block> built_in_named(std::string_view name);

// For nature's types. A BlockTable knows about all of a world's.
constexpr Kind kind_of(Block block) {
  if (block == kAir) return Kind::kEmpty;
  return kWater.has(block) ? Kind::kWater : Kind::kSolid;
}
constexpr bool is_foliage(Block block) {
  return block >= kOakLeaves.first && block < kPineNeedles.end();
}
constexpr bool is_trunk(Block block) { return kBark.has(block) || kBirchBark.has(block); }

// A wire that is on glows, but is too faint to light anything.
constexpr bool sheds_light(Block number, const BlockType& type) {
  return type.emissive && number != blocks::kLiveWire;
}

// Whether the player may choose it: water, the plain types, and a world's own.
constexpr bool is_offered_type(int type) {
  return type == blocks::kWater || (type >= kNaturalTypes && type < blocks::kLiveWire) ||
         type >= kFirstOwnType;
}

}  // namespace engine
