// The room that the game sets aside for each of its two pictures.
#pragma once

#include <cstddef>

#include "gen/regs.hpp"

namespace engine {

// In a smaller SDRAM, native pictures would take the room of a ring.
constexpr bool has_room_for_native(std::size_t ram_bytes) { return ram_bytes >= 16 << 20; }

constexpr std::size_t picture_bytes(std::size_t ram_bytes) {
  constexpr std::size_t kNative = 2 * regs::kScreenWidth * regs::kScreenHeight;
  return has_room_for_native(ram_bytes) ? kNative : kNative / 4;
}

}  // namespace engine
