// The 64-bit count of CPU clocks, and its alarm.
#pragma once

#include <cstdint>

#include "drivers/interrupts.hpp"
#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace timer {

inline std::uint64_t now() {
  while (true) {  // again if the low word carried between the reads
    const std::uint32_t high = mmio::read32(regs::timer::kTimeHigh);
    const std::uint32_t low = mmio::read32(regs::timer::kTimeLow);
    if (mmio::read32(regs::timer::kTimeHigh) == high) return std::uint64_t{high} << 32 | low;
  }
}

// For short waits, and for deadlines of under 40 s.
class Stopwatch {
 public:
  void restart() { start_ = mmio::read32(regs::timer::kTimeLow); }
  bool has_passed(std::uint32_t microseconds) const {
    return mmio::read32(regs::timer::kTimeLow) - start_ > microseconds * (regs::kCpuHz / 1'000'000);
  }
  // Spins until then, and restarts.
  void pace(std::uint32_t microseconds) {
    while (!has_passed(microseconds)) {
    }
    restart();
  }

 private:
  std::uint32_t start_ = mmio::read32(regs::timer::kTimeLow);
};

// The timer interrupt is pending from `time` until the next call.
inline void set_alarm(std::uint64_t time) {
  mmio::write32(regs::timer::kCompareHigh, UINT32_MAX);  // no false alarm between the two halves
  mmio::write32(regs::timer::kCompareLow, static_cast<std::uint32_t>(time));
  mmio::write32(regs::timer::kCompareHigh, static_cast<std::uint32_t>(time >> 32));
}

// It uses the alarm.
inline void sleep_until(std::uint64_t time) {
  set_alarm(time);
  interrupts::wait_until([time] { return now() >= time; }, 0, interrupts::kTimer);
}

// The same, but it ends early when `has_work()`, or at one of `events`, which are bits of
// system.irq_pending. It sleeps on after an interrupt that brings neither.
void sleep_until(std::uint64_t time, auto has_work, std::uint32_t events = 0) {
  set_alarm(time);
  const auto is_over = [&] {
    return has_work() || (mmio::read32(regs::system::kIrqPending) & events) != 0 || now() >= time;
  };
  interrupts::wait_until(is_over, events, interrupts::kTimer | interrupts::kExternal);
}

}  // namespace timer
