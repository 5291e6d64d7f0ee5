// Recognises a hart that will never retire another instruction, because its trap handler traps.
// By then mcause and mepc tell only of the handler, so this keeps the trap that began it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sim/iss/csr.hpp"

namespace sim::iss {

struct Crash {
  Trap trap;
  std::uint32_t pc = 0;
};

// Such as "store to 0x40000004 failed", and the same with " at pc 0x80000120".
std::string describe(const Trap& trap);
std::string describe(const Crash& crash);

class CrashWatch {
 public:
  // Call for every trap, with the count of instructions retired so far.
  void note(const Trap& trap, std::uint32_t pc, std::uint64_t retired) {
    if (in_a_row_ == 0 || retired != retired_) {
      first_ = {trap, pc};
      retired_ = retired;
      in_a_row_ = 0;
    }
    ++in_a_row_;
  }

  // Two in a row prove nothing: a bad interrupt vector may trap to a good handler.
  std::optional<Crash> crash() const {
    return in_a_row_ > 2 ? std::optional(first_) : std::nullopt;
  }
  // For an owner that knows by other means that the present run of traps is fatal.
  std::optional<Crash> first() const {
    return in_a_row_ > 0 ? std::optional(first_) : std::nullopt;
  }

 private:
  Crash first_;
  std::uint64_t retired_ = 0;
  std::uint64_t in_a_row_ = 0;
};

}  // namespace sim::iss
