#include "engine/content/designs.hpp"

#include <array>
#include <utility>

#include "engine/content/blocks.hpp"

namespace engine {
namespace {

using namespace design;

constexpr Block kStem = blocks::kLeaves;
constexpr Block kStick = blocks::kLog;

constexpr std::array<std::string_view, kCount> kNames{"stairs",
                                                      "inner_stairs",
                                                      "outer_stairs",
                                                      "hanging_stairs",
                                                      "hanging_inner_stairs",
                                                      "hanging_outer_stairs",
                                                      "slab",
                                                      "upper_slab",
                                                      "fence_post",
                                                      "fence_end",
                                                      "fence",
                                                      "fence_corner",
                                                      "fence_tee",
                                                      "fence_cross",
                                                      "wall_post",
                                                      "wall_end",
                                                      "wall",
                                                      "wall_corner",
                                                      "wall_tee",
                                                      "wall_cross",
                                                      "pane_post",
                                                      "pane_end",
                                                      "pane",
                                                      "pane_corner",
                                                      "pane_tee",
                                                      "pane_cross",
                                                      "tuft",
                                                      "flower",
                                                      "bush",
                                                      "mushroom",
                                                      "reeds",
                                                      "vine",
                                                      "torch",
                                                      "wall_torch",
                                                      "lantern",
                                                      "carpet",
                                                      "upper_plate",
                                                      "layer",
                                                      "panel",
                                                      "ladder",
                                                      "rail",
                                                      "gate",
                                                      "rod",
                                                      "sign",
                                                      "plaque",
                                                      "button",
                                                      "pebble",
                                                      "chest",
                                                      "curtain",
                                                      "swing_gate",
                                                      "open_gate",
                                                      "cube",
                                                      "sapling",
                                                      "lever",
                                                      "pressure_plate",
                                                      "wire",
                                                      "rising_wire",
                                                      "inverter",
                                                      "delay",
                                                      "signal_lamp",
                                                      "door",
                                                      "trapdoor",
                                                      "piston",
                                                      "piston_rod"};

// Every set of arms is one of these, turned.
constexpr std::array<std::uint8_t, kArmSets> kArms{0b0000, 0b0001, 0b0101, 0b0011, 0b0111, 0b1111};

// From `low` up to but not including `high`.
struct Range {
  std::uint8_t low;
  std::uint8_t high;
};
constexpr Range kAll{0, Design::kSide};
constexpr Range kMiddle{3, 5};

// A bit for each state.
constexpr std::uint8_t kWhenOff = 0x55, kWhenOn = 0xAA, kUnflipped = 0x0F, kWhenFlipped = 0xF0;
constexpr std::uint8_t from_pose(int pose) { return 0xFF << 2 * pose; }

// A box of one design.
struct Part {
  std::uint8_t design;
  Range x, y, z;
  Block block = Design::kInherit;
  std::uint8_t states = 0xFF;  // in which it is there
};
constexpr Block kOwn = Design::kInherit;

// clang-format off
constexpr Part kParts[] = {
    {kStairs, kAll, {0, 4}, kAll}, {kStairs, kAll, {4, 8}, {0, 4}},
    {kInnerStairs, kAll, {0, 4}, kAll}, {kInnerStairs, kAll, {4, 8}, {0, 4}},
    {kInnerStairs, {4, 8}, {4, 8}, {4, 8}},
    {kOuterStairs, kAll, {0, 4}, kAll}, {kOuterStairs, {4, 8}, {4, 8}, {0, 4}},
    {kHangingStairs, kAll, {4, 8}, kAll}, {kHangingStairs, kAll, {0, 4}, {0, 4}},
    {kHangingInnerStairs, kAll, {4, 8}, kAll}, {kHangingInnerStairs, kAll, {0, 4}, {0, 4}},
    {kHangingInnerStairs, {4, 8}, {0, 4}, {4, 8}},
    {kHangingOuterStairs, kAll, {4, 8}, kAll}, {kHangingOuterStairs, {4, 8}, {0, 4}, {0, 4}},
    {kSlab, kAll, {0, 4}, kAll},
    {kUpperSlab, kAll, {4, 8}, kAll},
    {kTuft, {1, 2}, {0, 3}, {2, 3}}, {kTuft, {3, 4}, {0, 5}, {1, 2}},
    {kTuft, {6, 7}, {0, 2}, {2, 3}}, {kTuft, {4, 5}, {0, 6}, {4, 5}},
    {kTuft, {2, 3}, {0, 4}, {5, 6}}, {kTuft, {6, 7}, {0, 4}, {5, 6}},
    {kTuft, {4, 5}, {0, 2}, {6, 7}},
    {kFlower, {3, 4}, {0, 5}, {3, 4}, kStem}, {kFlower, {4, 5}, {1, 2}, {3, 4}, kStem},
    {kFlower, {3, 4}, {2, 3}, {2, 3}, kStem}, {kFlower, {2, 5}, {5, 6}, {3, 4}},
    {kFlower, {3, 4}, {5, 6}, {2, 5}}, {kFlower, {3, 4}, {6, 7}, {3, 4}},
    {kBush, kMiddle, {0, 2}, kMiddle, kStick}, {kBush, {1, 7}, {2, 5}, {2, 6}},
    {kBush, {2, 6}, {2, 5}, {1, 7}}, {kBush, {2, 6}, {5, 6}, {2, 6}},
    {kBush, kMiddle, {6, 7}, kMiddle},
    {kMushroom, kMiddle, {0, 4}, kMiddle}, {kMushroom, {2, 6}, {2, 3}, {2, 6}},
    {kReeds, {1, 2}, kAll, {2, 3}}, {kReeds, {5, 6}, kAll, {1, 2}},
    {kReeds, {2, 3}, kAll, {6, 7}}, {kReeds, {6, 7}, kAll, {5, 6}},
    {kReeds, {2, 3}, {5, 6}, {2, 3}}, {kReeds, {5, 6}, {2, 3}, {5, 6}},
    {kVine, {1, 2}, kAll, {0, 1}}, {kVine, {4, 5}, kAll, {0, 1}}, {kVine, {6, 7}, {3, 8}, {0, 1}},
    {kVine, {0, 3}, {5, 7}, {0, 1}}, {kVine, {3, 6}, {1, 3}, {0, 1}},
    {kTorch, kMiddle, {0, 4}, kMiddle, kStick}, {kTorch, kMiddle, {4, 6}, kMiddle},
    {kWallTorch, kMiddle, {1, 3}, {0, 1}, kStick}, {kWallTorch, kMiddle, {2, 5}, {1, 2}, kStick},
    {kWallTorch, kMiddle, {5, 7}, {1, 3}},
    {kLantern, {2, 6}, {0, 4}, {2, 6}}, {kLantern, kMiddle, {4, 5}, kMiddle, kStick},
    {kCarpet, kAll, {0, 1}, kAll},
    {kUpperPlate, kAll, {7, 8}, kAll},
    {kLayer, kAll, {0, 2}, kAll},
    {kPanel, kAll, kAll, {0, 1}},
    {kLadder, {1, 2}, kAll, {0, 1}}, {kLadder, {6, 7}, kAll, {0, 1}},
    {kLadder, {2, 6}, {1, 2}, {0, 1}}, {kLadder, {2, 6}, {5, 6}, {0, 1}},
    {kRail, kAll, {0, 1}, {1, 2}, kStick}, {kRail, kAll, {0, 1}, {5, 6}, kStick},
    {kRail, {1, 2}, {0, 1}, kAll}, {kRail, {6, 7}, {0, 1}, kAll},
    {kGate, {0, 1}, {2, 8}, kMiddle}, {kGate, {7, 8}, {2, 8}, kMiddle},
    {kGate, kAll, {3, 4}, kMiddle}, {kGate, kAll, {6, 7}, kMiddle},
    {kGate, kMiddle, {4, 6}, kMiddle},
    {kRod, kMiddle, kAll, kMiddle},
    {kSign, kMiddle, {0, 4}, {3, 4}, kStick}, {kSign, kAll, {4, 8}, {3, 4}},
    {kPlaque, kAll, {2, 6}, {0, 1}},
    {kButton, kMiddle, kMiddle, {0, 1}},
    {kPebble, {2, 6}, {0, 3}, {2, 6}},
    {kChest, {1, 7}, {0, 7}, {1, 7}},
    {kOpenGate, {0, 1}, {2, 8}, kMiddle}, {kOpenGate, {7, 8}, {2, 8}, kMiddle},
    {kOpenGate, {0, 1}, {3, 4}, {0, 3}}, {kOpenGate, {0, 1}, {6, 7}, {0, 3}},
    {kOpenGate, {7, 8}, {3, 4}, {0, 3}}, {kOpenGate, {7, 8}, {6, 7}, {0, 3}},
    {kSapling, {3, 4}, {0, 6}, {3, 4}, kStick}, {kSapling, {1, 6}, {3, 4}, {3, 4}},
    {kSapling, {3, 4}, {4, 5}, {1, 6}}, {kSapling, {2, 5}, {5, 6}, {2, 5}},
    {kSapling, {3, 4}, {6, 8}, {3, 4}},
    {kLever, {2, 6}, {1, 7}, {0, 1}, blocks::kCobble}, {kLever, kMiddle, kMiddle, {1, 2}, kStick},
    {kLever, kMiddle, {2, 4}, {2, 3}, kStick, kWhenOff},
    {kLever, kMiddle, {1, 3}, {3, 5}, kOwn, kWhenOff},
    {kLever, kMiddle, {4, 6}, {2, 3}, kStick, kWhenOn},
    {kLever, kMiddle, {5, 7}, {3, 5}, kOwn, kWhenOn},
    {kPressurePlate, {1, 7}, {0, 1}, {1, 7}},
    {kRisingWire, kMiddle, kAll, kMiddle},
    {kInverter, {1, 7}, {0, 1}, kAll, blocks::kStone}, {kInverter, {1, 7}, {1, 2}, {0, 2}},
    {kInverter, {2, 6}, {1, 2}, {2, 4}}, {kInverter, kMiddle, {1, 2}, {4, 6}},
    {kInverter, kMiddle, {1, 4}, {6, 8}},
    {kDelay, {1, 7}, {0, 1}, kAll, blocks::kStone}, {kDelay, kMiddle, {1, 2}, kAll},
    {kDelay, {2, 6}, {1, 2}, {5, 7}}, {kDelay, {1, 7}, {1, 2}, {5, 6}},
    {kDelay, {1, 7}, {1, 3}, {0, 1}, blocks::kGold},
    {kDelay, {1, 7}, {1, 3}, {1, 2}, blocks::kCoal, from_pose(1)},
    {kDelay, {1, 7}, {1, 3}, {2, 3}, blocks::kGold, from_pose(2)},
    {kDelay, {1, 7}, {1, 3}, {3, 4}, blocks::kCoal, from_pose(3)},
    {kSignalLamp, kAll, kAll, kAll, blocks::kCoal}, {kSignalLamp, kAll, {1, 7}, {1, 7}},
    {kSignalLamp, {1, 7}, kAll, {1, 7}}, {kSignalLamp, {1, 7}, {1, 7}, kAll},
    {kDoor, kAll, kAll, {0, 1}, kOwn, kWhenOff},
    {kDoor, {7, 8}, kAll, kAll, kOwn, kWhenOn & kUnflipped},
    {kDoor, {0, 1}, kAll, kAll, kOwn, kWhenOn & kWhenFlipped},
    {kTrapdoor, kAll, {0, 1}, kAll, kOwn, kWhenOff & kUnflipped},
    {kTrapdoor, kAll, {7, 8}, kAll, kOwn, kWhenOff & kWhenFlipped},
    {kTrapdoor, kAll, kAll, {0, 1}, kOwn, kWhenOn},
    {kPiston, kAll, kAll, {0, 6}}, {kPiston, kAll, kAll, {6, 8}, blocks::kPlanks, kWhenOff},
    {kPiston, kMiddle, kMiddle, {6, 8}, blocks::kMetal, kWhenOn},
    {kPistonHead, kMiddle, kMiddle, {0, 6}, blocks::kMetal}, {kPistonHead, kAll, kAll, {6, 8}},
};

// The arm of each post that points to -z.
constexpr Part kArmParts[] = {
    {kFence, kMiddle, {3, 4}, {0, 3}}, {kFence, kMiddle, {6, 7}, {0, 3}},
    {kWall, {2, 6}, {0, 7}, {0, 4}},
    {kPane, kMiddle, kAll, {0, 3}},
};
constexpr Part kWireArm{kWire, kMiddle, {0, 1}, {0, 5}};
// clang-format on

void fill(Design& shape, Part part, int turn = 0) {
  for (; turn > 0; --turn) {
    const Range z = part.z;
    part.z = part.x;
    part.x = {static_cast<std::uint8_t>(Design::kSide - z.high),
              static_cast<std::uint8_t>(Design::kSide - z.low)};
  }
  for (int y = part.y.low; y < part.y.high; ++y) {
    for (int z = part.z.low; z < part.z.high; ++z) {
      for (int x = part.x.low; x < part.x.high; ++x)
        shape.cells[Design::index(x, y, z)] = part.block;
    }
  }
}

// Facing up takes a design's back to the floor, and facing down to the ceiling.
Part tilted(Part part, unsigned tilt) {
  if (tilt != kFacingUp && tilt != kFacingDown) return part;
  std::swap(part.y, part.z);
  Range& reversed = tilt == kFacingUp ? part.z : part.y;
  reversed = {static_cast<std::uint8_t>(Design::kSide - reversed.high),
              static_cast<std::uint8_t>(Design::kSide - reversed.low)};
  return part;
}

void fill_post(Design& shape, int number) {
  const int set = (number - kFence) % kArmSets;
  const auto post = static_cast<std::uint8_t>(number - set);
  const Range width = post == kWall ? Range{2, 6} : kMiddle;
  fill(shape, {post, width, kAll, width});
  for (int turn = 0; turn < 4; ++turn) {
    for (const Part& arm : kArmParts) {
      if (arm.design == post && (kArms[set] >> turn & 1) != 0) fill(shape, arm, turn);
    }
  }
}

}  // namespace

TurnedDesign with_arms(std::uint8_t post, unsigned arms) {
  for (std::uint8_t turn = 0; turn < 4; ++turn) {
    for (int set = 0; set < kArmSets; ++set) {
      if (turned_arms(kArms[set], turn) == arms)
        return {static_cast<std::uint8_t>(post + set), turn};
    }
  }
  return {post, 0};
}

unsigned arms_of(TurnedDesign post) {
  return turned_arms(kArms[(post.design - kFence) % kArmSets], post.turn);
}

[[gnu::cold]] Design built_in_design(unsigned shape) {
  std::uint8_t number = design_of_shape(shape);
  const unsigned state = state_of_shape(shape), pose = state / 2;
  if (number == kGate && state % 2 != 0) number = kOpenGate;
  if (number == kCurtain) number = kPanel;
  if (number == kSwingGate) number = kGate;
  Design drawn;
  if (is_post(number)) fill_post(drawn, number);
  if (number == kCube) {
    fill(drawn, {kCube, kAll, {0, static_cast<std::uint8_t>(Design::kSide - state)}, kAll});
  }
  for (int turn = 0; turn < 4 && (number == kWire || number == kRisingWire); ++turn) {
    if ((kWireArms[pose] >> turn & 1) != 0) fill(drawn, kWireArm, turn);
  }
  for (const Part& part : kParts) {
    if (part.design != number || (part.states >> state & 1) == 0) continue;
    fill(drawn, can_tilt(number) ? tilted(part, pose) : part);
  }
  return drawn;
}

std::string_view design_name(int number) { return number < kCount ? kNames[number] : ""; }

std::optional<std::uint8_t> design_named(std::string_view name) {
  for (std::uint8_t number = 0; number < kCount; ++number) {
    if (kNames[number] == name) return number;
  }
  return std::nullopt;
}

}  // namespace engine
