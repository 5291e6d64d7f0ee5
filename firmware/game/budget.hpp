// The world's share of each refresh: all but the end of it, so that the CPU is free to hand over a
// finished picture before the vertical blank, and to start the next at once after it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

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

  // It learns when the vertical blanks are by being asked often. One that it has not seen for long
  // is taken to have kept time with the one before.
  void watch_blanks() { watch_blanks(refresh_); }
  // After work that may hide every blank for a long while. Some rasters are a little faster than
  // 60 Hz, so this guesses early, or else the guess would drift ever later.
  void watch_hidden_blanks() { watch_blanks(refresh_ - refresh_ / 32); }

  // What it will be after so many CPU clocks.
  engine::World::Allowance allowance(std::uint32_t after = 0) {
    using enum engine::World::Allowance;
    watch_blanks();
    const std::uint32_t used = last_look_ - last_blank_ + after;
    if (used < refresh_ - long_step_) return kLong;
    return used < refresh_ - short_step_ ? kShort : kNone;
  }

 private:
  void watch_blanks(std::uint32_t period) {
    const std::uint32_t count = mmio::read32(regs::display::kRefreshes);
    const std::uint32_t now = mmio::read32(regs::timer::kTimeLow);
    const std::uint32_t unwatched = now - std::exchange(last_look_, now);
    if (count == refreshes_) return;
    const std::uint32_t expected = last_blank_ + (count - refreshes_) * period;
    refreshes_ = count;
    const auto ago = static_cast<std::int32_t>(now - expected);
    last_blank_ = now - std::min<std::uint32_t>(std::max<std::int32_t>(ago, 0), unwatched);
  }

  // In CPU clocks.
  std::uint32_t refresh_;
  std::uint32_t short_step_;
  std::uint32_t long_step_;
  std::uint32_t last_look_ = 0;
  std::uint32_t last_blank_ = 0;
  std::uint32_t refreshes_ = 0;
};

}  // namespace game
