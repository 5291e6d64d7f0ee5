// Sixty ticks a second, from the timer.
#pragma once

#include <cstdint>
#include <utility>

#include "drivers/mmio.hpp"
#include "drivers/timer.hpp"
#include "engine/base/camera.hpp"
#include "gen/regs.hpp"

namespace game {

// It wraps, so use only differences.
inline std::uint32_t cycles_now() { return mmio::read32(regs::timer::kTimeLow); }

class TickClock {
 public:
  // After a longer hold-up, such as a debugger's, it starts afresh instead of catching up.
  static constexpr unsigned kMostLateTicks = 8;

  std::uint32_t cycles_per_tick() const { return cycles_per_tick_; }
  // Since it started.
  unsigned ticks() const { return ticks_; }
  std::uint64_t next_tick() const { return next_tick_; }

  void start() { next_tick_ = timer::now(); }
  bool is_due() const { return timer::now() >= next_tick_; }
  // Beyond the first that is due.
  unsigned ticks_overdue() const {
    const auto late = static_cast<std::int32_t>(cycles_now() - next_tick_);
    return std::cmp_less(late, cycles_per_tick_) ? 0 : late / cycles_per_tick_;
  }
  // When one is due.
  void take_tick() {
    if (timer::now() > next_tick_ + kMostLateTicks * cycles_per_tick_) start();
    next_tick_ += cycles_per_tick_;
    ++ticks_;
  }

 private:
  std::uint32_t cycles_per_tick_ = mmio::read32(regs::system::kCpuHz) / engine::kTicksPerSecond;
  std::uint64_t next_tick_ = 0;
  unsigned ticks_ = 0;
};

}  // namespace game
