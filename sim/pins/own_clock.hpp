// The time of a part that may be moved from one machine to another, whose clock reads otherwise.
#pragma once

#include <chrono>
#include <cstdint>
#include <utility>

#include "gen/regs.hpp"

namespace sim::pins {

using Time = std::chrono::nanoseconds;

constexpr Time time_of(std::uint64_t cpu_cycles) {
  return Time(cpu_cycles * (std::nano::den / regs::kCpuHz));
}

// It starts at 0 when it is first read, and never goes back.
class OwnClock {
 public:
  Time read(Time machines) {
    const Time before = std::exchange(last_, machines);
    if (machines > before) own_ += machines - before;
    return own_;
  }

 private:
  Time last_ = Time::max();
  Time own_{};
};

}  // namespace sim::pins
