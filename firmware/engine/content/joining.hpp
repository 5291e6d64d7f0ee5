// How fences, walls, panes, stairs, wires and doors suit their shapes to their neighbours. The game
// and the importers share these rules.
#pragma once

#include <array>

#include "engine/content/machines.hpp"

namespace engine {

struct Neighbours {
  std::array<Contents, 4> sides;  // as in kBacks
  Contents above;
};

constexpr bool is_stairs(std::uint8_t number) { return number < design::kSlab; }
constexpr bool is_straight_stairs(std::uint8_t number) {
  return number == design::kStairs || number == design::kHangingStairs;
}
constexpr bool can_join(std::uint8_t number) {
  return is_stairs(number) || is_post(number) || is_wire(number) || number == design::kDoor;
}

// Any other design comes back as it is.
Custom joined(Custom custom, const Neighbours& neighbours, const BlockTable& types);
// For a post: with or without its arm on one side, to suit what is there. The others stay.
Custom joined_at(Custom post, unsigned side, const Contents& there, const BlockTable& types);

}  // namespace engine
