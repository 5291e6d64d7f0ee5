#include "engine/content/machines.hpp"

#include <algorithm>

namespace engine {
namespace {

struct UsualPair {
  Block type;
  std::uint8_t design;
};
constexpr std::array<UsualPair, 11> kUsualPairs{{{blocks::kLever, design::kLever},
                                                 {blocks::kButton, design::kButton},
                                                 {blocks::kPressurePlate, design::kPressurePlate},
                                                 {blocks::kWire, design::kWire},
                                                 {blocks::kInverter, design::kInverter},
                                                 {blocks::kDelay, design::kDelay},
                                                 {blocks::kSignalLamp, design::kSignalLamp},
                                                 {blocks::kDoor, design::kDoor},
                                                 {blocks::kTrapdoor, design::kTrapdoor},
                                                 {blocks::kGate, design::kGate},
                                                 {blocks::kPiston, design::kPiston}}};

// Its mirror image is itself, a quarter turn further back.
bool is_corner(const Custom& custom) {
  using namespace design;
  const std::uint8_t number = custom.design;
  if (number < kSlab) return number != kStairs && number != kHangingStairs;
  if (is_wire(number)) return pose_of(custom.block) == kCornerWire;
  return is_post(number) && arms_of({number}) == 0b0011;
}

// Its mirror image is itself, turned half round.
bool is_tee(const Custom& custom) {
  if (is_wire(custom.design)) return pose_of(custom.block) == kTeeWire;
  return is_post(custom.design) && arms_of({custom.design}) == 0b0111;
}

}  // namespace

bool is_powered(const Custom& custom, const BlockTable& types) {
  if (is_hinged(custom.design)) return (custom.block & kPowered) != 0;
  return is_machine(custom, types) && is_on(custom);
}

std::optional<std::uint8_t> design_of_type(Block type) {
  const auto* found = std::ranges::find(kUsualPairs, type, &UsualPair::type);
  return found != kUsualPairs.end() ? std::optional(found->design) : std::nullopt;
}

std::optional<Block> type_of_design(std::uint8_t number) {
  const auto* found = std::ranges::find(kUsualPairs, number, &UsualPair::design);
  return found != kUsualPairs.end() ? std::optional(found->type) : std::nullopt;
}

Custom mounted(Custom custom, const Int3& outwards) {
  if (custom.design != design::kLever && custom.design != design::kButton) return custom;
  const Tilt tilt = outwards.y > 0 ? kFacingUp : outwards.y < 0 ? kFacingDown : kLevel;
  custom.block = with_pose(custom.block, tilt);
  if (tilt == kLevel) custom.turn = (std::ranges::find(kBacks, outwards) - kBacks.begin() + 2) % 4;
  return custom;
}

Custom mirrored(Custom custom) {
  custom.turn = (8 - custom.turn - (is_corner(custom) ? 1 : is_tee(custom) ? 2 : 0)) % 4;
  if (custom.design == design::kDoor) custom.block ^= kFlipped;
  return custom;
}

}  // namespace engine
