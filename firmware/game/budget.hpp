// The world's share of each refresh: all but the end of it, so that the CPU is free to hand over a
// finished picture before the vertical blank, and to start the next at once after it.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "engine/world/world.hpp"
#include "gen/regs.hpp"

namespace game {

class Budget {
 public:
  explicit Budget(std::uint32_t cpu_hz)
      : refresh_(cpu_hz / engine::kTicksPerSecond),
        short_step_(cpu_hz / 1'000'000 * engine::World::kShortStepMicroseconds),
        long_step_(cpu_hz / 1'000'000 * engine::World::kLongStepMicroseconds) {}

  // It learns when the vertical blanks are by being asked often.
  void watch_blanks() {
    if (const std::uint32_t count = mmio::read32(regs::display::kRefreshes); count != refreshes_) {
      refreshes_ = count;
      last_blank_ = mmio::read32(regs::timer::kTimeLow);
    }
  }

  engine::World::Allowance allowance() {
    using enum engine::World::Allowance;
    watch_blanks();
    const std::uint32_t used = mmio::read32(regs::timer::kTimeLow) - last_blank_;
    if (used < refresh_ - long_step_) return kLong;
    return used < refresh_ - short_step_ ? kShort : kNone;
  }

 private:
  // In CPU clocks.
  std::uint32_t refresh_;
  std::uint32_t short_step_;
  std::uint32_t long_step_;
  std::uint32_t last_blank_ = 0;
  std::uint32_t refreshes_ = 0;
};

}  // namespace game
