// What rtl/cpu/cpu_predictor.sv would guess, but that this learns at once. Offsets are of code.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "sim/iss/decode.hpp"

namespace sim::iss {

class Predictor {
 public:
  // A power of two.
  explicit Predictor(unsigned cache_bytes)
      : habits_(cache_bytes / 4, kFirstHabit), mask_(habits_.size() - 1) {}

  // These have just come into the cache.
  void forget(std::uint32_t offset, unsigned bytes) {
    std::fill_n(&habits_[offset / 4 & mask_], bytes / 4, kFirstHabit);
  }

  // Each returns whether the guess was wrong, and learns. A contrary branch is one that was taken
  // forwards, or not taken backwards.
  bool misses_branch(std::uint32_t offset, bool contrary) {
    Habit& habit = habits_[offset / 4 & mask_];
    const bool wrong = (habit > kFirstHabit) != contrary;
    habit = contrary ? std::min(habit + 1, 3) : std::max(habit - 1, 0);
    return wrong;
  }

  bool misses_jump(const Instruction& jump, std::uint32_t offset, std::uint32_t target) {
    if (jump.rd == kLink) calls_[++top_ % kCalls] = offset + 4;
    if (jump.op == Op::kJal) return false;
    return jump.rs1 != kLink || jump.rd == kLink || calls_[top_-- % kCalls] != target;
  }

 private:
  // Not a byte, since the compiler would then fear for every other value at each store.
  using Habit = std::uint16_t;
  static constexpr Habit kFirstHabit = 1;
  static constexpr unsigned kLink = 1, kCalls = 16;

  std::vector<Habit> habits_;
  std::size_t mask_;
  std::array<std::uint32_t, kCalls> calls_{};
  unsigned top_ = 0;
};

}  // namespace sim::iss
