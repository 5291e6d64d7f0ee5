// The designs that every world has. World files store these numbers, so the list only grows.
// Unturned, a design has its back (a stair's riser, the wall behind a ladder) on its -z side.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/content/blocks.hpp"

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
  kGate,  // spans x. From here on a design may change its shape with its state
  kRod,
  kSign,
  kPlaque,
  kButton,
  kPebble,
  kChest,
  kCurtain,    // a panel that can be walked through
  kSwingGate,  // and such a gate
  kOpenGate,
  kCube,  // for a cube that has a coat. Its state is the eighths that it lacks at the top
  kSapling,
  // With kGate and kButton, these are the machines: engine/content/machines.hpp.
  kLever,
  kPressurePlate,
  kWire,
  kRisingWire,  // reaches up to the cell above, too
  kInverter,
  kDelay,
  kSignalLamp,
  kDoor,
  kTrapdoor,
  kPiston,
  kPistonHead,
  kCount,
};
inline constexpr int kArmSets = 6;
}  // namespace design
static_assert(design::kCount <= kFirstOwnDesign);

// The poses of a design that can_tilt().
enum Tilt : std::uint8_t { kLevel, kFacingUp, kFacingDown };
// Those of a wire. Unturned, all but the first have an arm towards -z, as for with_arms().
enum WirePose : std::uint8_t { kCrossWire, kStraightWire, kCornerWire, kTeeWire };
inline constexpr std::array<std::uint8_t, 4> kWireArms{0b1111, 0b0101, 0b0011, 0b0111};

constexpr bool can_tilt(std::uint8_t number) {
  using namespace design;
  return number == kLever || number == kButton || number == kPiston || number == kPistonHead;
}
// A fence, a wall or a pane.
constexpr bool is_post(std::uint8_t number) {
  return number >= design::kFence && number < design::kPane + design::kArmSets;
}
// The same as a cube of that type, but only from 1 to 8 eighths as high.
constexpr Custom shallow(Block type, int eighths) {
  return {0, design::kCube, 0, static_cast<Block>(type | (Design::kSide - eighths) * kOn)};
}

// A *shape* is a design in one of its states. In state 0 it has the design's own number.
inline constexpr unsigned kStates = state_of(kState) + 1;
inline constexpr unsigned kMostShapes = kMostDesigns + (kFirstOwnDesign - design::kGate) * kStates;
constexpr unsigned built_in_shape(std::uint8_t number, unsigned state) {
  if (state == 0 || number < design::kGate) return number;
  return kMostDesigns + (number - design::kGate) * kStates + state;
}
// And back, for any shape.
constexpr std::uint8_t design_of_shape(unsigned shape) {
  return shape < kMostDesigns ? shape : design::kGate + (shape - kMostDesigns) / kStates;
}
constexpr unsigned state_of_shape(unsigned shape) {
  return shape < kMostDesigns ? 0 : (shape - kMostDesigns) % kStates;
}

// What fills a custom block's kInherit cells, and stands for it in the distance. It has no state.
constexpr Block shown_block(const Custom& custom) {
  using namespace design;
  if ((custom.block & kOn) != 0) {
    if (custom.design == kSignalLamp) return blocks::kLitLamp;
    if (custom.design == kButton || (custom.design >= kLever && custom.design <= kDelay)) {
      return blocks::kLiveWire;
    }
  }
  return custom.block & ~kState;
}

struct TurnedDesign {
  std::uint8_t design = 0;
  std::uint8_t turn = 0;

  friend bool operator==(const TurnedDesign&, const TurnedDesign&) = default;
};

// A fence, wall or pane. Bits 0 to 3 of `arms` ask for an arm towards -z, +x, +z and -x.
TurnedDesign with_arms(std::uint8_t post, unsigned arms);
unsigned arms_of(TurnedDesign post);
constexpr unsigned turned_arms(unsigned arms, unsigned turn) {
  return (arms << turn | arms >> (4 - turn)) & 15;
}

// Empty for any other.
Design built_in_design(unsigned shape);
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

// These stop nothing that moves. If a design's own number is passable, so are all its shapes.
constexpr bool is_passable(unsigned shape) {
  using namespace design;
  const std::uint8_t number = design_of_shape(shape);
  if (number == kGate) return state_of_shape(shape) % 2 != 0;
  return number == kTuft || number == kFlower || number == kReeds || number == kVine ||
         number == kTorch || number == kWallTorch || number == kSign || number == kCurtain ||
         number == kSwingGate || number == kOpenGate || (number >= kSapling && number <= kDelay);
}

// Whether the player may choose it, if the world has it.
constexpr bool is_offered_design(int number) {
  using namespace design;
  return number != kCube && number != kRisingWire && number != kPistonHead;
}

}  // namespace engine
