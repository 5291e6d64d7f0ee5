// The `sound` block: regs::kSoundHz stereo samples a second.
#pragma once

#include <cstdint>

#include "drivers/interrupts.hpp"
#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace sound {

inline constexpr unsigned kQueued = 32;

inline bool is_fitted() {
  return regs::system::kBoardSound.get(mmio::read32(regs::system::kBoard)) != 0;
}

// How many samples put() may be given.
inline unsigned room() { return kQueued - mmio::read32(regs::sound::kStatus); }
// The left one is in the low half.
inline void put(std::uint32_t both) { mmio::write32(regs::sound::kSample, both); }

// Sleeps until there is room. The queue lasts for 1.3 ms, so come back by then.
inline void play(std::int16_t left, std::int16_t right) {
  interrupts::wait_until([] { return room() > 0; }, regs::system::kIrqPendingSoundHungry.mask);
  put(static_cast<std::uint16_t>(left) | static_cast<std::uint32_t>(right) << 16);
}

}  // namespace sound
