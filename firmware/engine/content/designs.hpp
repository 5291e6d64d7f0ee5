// The designs that every world has. World files store these numbers, so the list only grows.
// Unturned, a design has its back (a stair's riser, the wall behind a ladder) on its -z side.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/content/content.hpp"

namespace engine {

namespace design {
enum : std::uint8_t {
  kStairs,
  kInnerStairs,  // high along -z and along +x
  kOuterStairs,  // high in the corner between -z and +x
  kHangingStairs,
  kHangingInnerStairs,
  kHangingOuterStairs,
  kSlab,
  kUpperSlab,
  // Each of these three is the first of kArmSets designs: see with_arms().
  kFence,
  kWall = kFence + 6,
  kPane = kWall + 6,
  kTuft = kPane + 6,
  kFlower,
  kBush,
  kMushroom,
  kReeds,
  kVine,
  kTorch,
  kWallTorch,
  kLantern,
  kCarpet,
  kUpperPlate,
  kLayer,  // a quarter of a block deep
  kPanel,
  kLadder,
  kRail,  // runs along z
  kGate,  // spans x
  kRod,
  kSign,
  kPlaque,
  kButton,
  kPebble,
  kChest,
  kDoor,       // a panel that can be walked through
  kSwingGate,  // and such a gate
  kOpenGate,
  kCount,
};
inline constexpr int kArmSets = 6;
}  // namespace design
static_assert(design::kCount <= kFirstOwnDesign);

struct TurnedDesign {
  std::uint8_t design = 0;
  std::uint8_t turn = 0;

  friend bool operator==(const TurnedDesign&, const TurnedDesign&) = default;
};

// A fence, wall or pane. Bits 0 to 3 of `arms` ask for an arm towards -z, +x, +z and -x.
TurnedDesign with_arms(std::uint8_t post, unsigned arms);

// Empty from design::kCount on.
Design built_in_design(int number);
std::string_view design_name(int number);
std::optional<std::uint8_t> design_named(std::string_view name);

// The cell of `shape` that shows at (x, y, z) once it is turned.
constexpr Block turned_cell(const Design& shape, int turn, int x, int y, int z) {
  for (; turn > 0; --turn) {
    const int old_x = x;
    x = z;
    z = Design::kSide - 1 - old_x;
  }
  return shape.cells[Design::index(x, y, z)];
}

// These stop nothing that moves. Nothing opens or shuts, so doors are among them.
constexpr bool is_passable(std::uint8_t number) {
  using namespace design;
  return number == kTuft || number == kFlower || number == kReeds || number == kVine ||
         number == kTorch || number == kWallTorch || number == kSign || number == kDoor ||
         number == kSwingGate || number == kOpenGate;
}

}  // namespace engine
