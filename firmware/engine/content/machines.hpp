// What the state of each machine means: docs/reference/machines.md. systems/machines works them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/content/block_table.hpp"
#include "engine/content/contents.hpp"
#include "engine/content/designs.hpp"

namespace engine {

// Beside kOn, which for a door, a trapdoor or a gate means open, these three have:
inline constexpr Block kPowered = with_pose(kAir, 1);
inline constexpr Block kFlipped = with_pose(kAir, 2);  // the other hinge, or the top of the cell

// A delay's pose chooses from these.
inline constexpr std::array<std::uint8_t, 4> kDelayTicks{6, 15, 30, 60};

// The step out of a block's back, by its turn.
inline constexpr std::array<Int3, 4> kBacks{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}}};

constexpr bool is_on(const Custom& custom) { return (custom.block & kOn) != 0; }
constexpr bool is_wire(std::uint8_t number) {
  return number == design::kWire || number == design::kRisingWire;
}
// A door, a trapdoor or a gate.
constexpr bool is_hinged(std::uint8_t number) {
  return number == design::kDoor || number == design::kTrapdoor || number == design::kGate;
}
// A smart block is one too, but only its world's BlockTable can tell.
constexpr bool is_built_in_machine(std::uint8_t number) {
  return (number >= design::kLever && number <= design::kPistonHead) || number == design::kGate ||
         number == design::kButton;
}
inline bool is_machine(const Custom& custom, const BlockTable& types) {
  return is_built_in_machine(custom.design) || types.smart(custom.design).is_smart();
}
inline bool is_machine(const Contents& contents, const BlockTable& types) {
  return contents.custom && is_machine(*contents.custom, types);
}
// As when a wire lights or a door opens.
constexpr bool differ_only_in_state(const Contents& a, const Contents& b) {
  return a.custom && b.custom && a.cube == b.cube && a.custom->design == b.custom->design &&
         ((a.custom->block ^ b.custom->block) & ~kState) == 0 && a.custom->turn == b.custom->turn &&
         a.custom->coat == b.custom->coat;
}

// The step out of its front.
constexpr Int3 front_of(const Custom& custom) {
  const unsigned tilt = can_tilt(custom.design) ? pose_of(custom.block) : unsigned{kLevel};
  if (tilt == kFacingUp || tilt == kFacingDown) return {0, tilt == kFacingUp ? 1 : -1, 0};
  return kBacks[(custom.turn + 2) % 4];
}
// Whether it has a signal or gives one.
bool is_powered(const Custom& custom, const BlockTable& types);

// The design that a block type is always placed in, if it is a machine's.
std::optional<std::uint8_t> design_of_type(Block type);
// The type that a design has unless another is chosen, if there is one.
std::optional<Block> type_of_design(std::uint8_t number);

// Fixed to the block behind it, which it has met in a face that points `outwards`. Only a lever or
// a button changes.
Custom mounted(Custom custom, const Int3& outwards);
// As it is seen in a mirror that takes x to -x.
Custom mirrored(Custom custom);

}  // namespace engine
