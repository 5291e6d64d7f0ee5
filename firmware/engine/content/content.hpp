// What a world is made of. World files store these numbers, so lists only ever grow at their ends.
#pragma once

#include <array>
#include <cstdint>

namespace engine {

// A cell's content: a block type in the low 12 bits, 0 being air, and flags above.
using Block = std::uint16_t;
inline constexpr Block kAir = 0;
inline constexpr Block kBuilt = 0x8000;  // placed by the player, and not generated or imported
// Only the block of a custom one has these: whether it is switched on, and which of four poses it
// has. What they mean goes by its design.
inline constexpr Block kOn = 0x1000;
inline constexpr Block kPose = 0x6000;
inline constexpr Block kState = kOn | kPose;
inline constexpr int kMostBlockTypes = 4096;
// The types below this are the same in every world; a world's own table holds the rest.
inline constexpr int kFirstOwnType = 256;

constexpr Block type_of(Block block) { return block & (kMostBlockTypes - 1); }
constexpr unsigned state_of(Block block) { return (block & kState) / kOn; }
constexpr unsigned pose_of(Block block) { return state_of(block) / 2; }
constexpr Block with_pose(Block block, unsigned pose) { return (block & ~kPose) | 2 * pose * kOn; }

// What block types are mixed from.
enum class Material : std::uint8_t {
  kPlain,
  kGrass,
  kEarth,
  kStone,
  kSand,
  kSnow,
  kBark,
  kLeaves,
  kPlanks,
  kBrick,
  kCobble,
  kMetal,
  kCloth,
  kGlass,
  kWater,
  kLamp,
};
inline constexpr int kMaterials = 16;

struct Share {
  Material material = Material::kPlain;
  std::uint8_t weight = 0;  // 0 leaves it out

  friend bool operator==(const Share&, const Share&) = default;
};

// What a block does to light and to the player.
enum class Substance : std::uint8_t { kSolid, kWater, kGlass };

struct BlockType {
  Substance substance = Substance::kSolid;
  bool emissive = false;
  std::uint32_t top = 0;   // 0xRRGGBB
  std::uint32_t side = 0;  // the other five faces
  std::array<Share, 4> mix{};

  friend bool operator==(const BlockType&, const BlockType&) = default;
};

// What makes a design a smart block, which has another shape while it is on.
struct Smart {
  enum class Trigger : std::uint8_t { kNone, kUse, kSignal };

  Trigger trigger = Trigger::kNone;
  bool gives_signal = false;
  std::uint8_t when_on = 0;  // an earlier design

  constexpr bool is_smart() const { return trigger != Trigger::kNone; }
  friend bool operator==(const Smart&, const Smart&) = default;
};

// The shape of a custom block: a small chunk.
struct Design {
  static constexpr int kSide = 8;
  // Stands for the block of each Custom that uses the design, so one stair serves every material.
  static constexpr Block kInherit = kMostBlockTypes - 1;

  std::array<Block, kSide * kSide * kSide> cells{};
  Smart smart{};

  static constexpr int index(int x, int y, int z) { return (y * kSide + z) * kSide + x; }
  friend bool operator==(const Design&, const Design&) = default;
};
inline constexpr int kMostDesigns = 256;
// As with block types, the designs below this are the same in every world.
inline constexpr int kFirstOwnDesign = 64;
inline constexpr int kMostCoats = 1 << 14;

// A custom block in a chunk. These are listed apart from the cubes, and the cube in the same cell
// is air or water.
struct Custom {
  std::uint16_t cell = 0;  // (y * 16 + z) * 16 + x
  std::uint8_t design = 0;
  std::uint8_t turn = 0;   // quarter turns about y; one takes the design's -z side to +x
  Block block = kAir;      // fills the design's kInherit cells, and stands for it in the distance
  std::uint16_t coat = 0;  // its paint and decoration, or 0 if it is bare. Below kMostCoats

  friend bool operator==(const Custom&, const Custom&) = default;
};

}  // namespace engine
