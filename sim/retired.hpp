// The retirement trace, which both machines give in the RTL's form.
#pragma once

#include <cstdint>

#include "sim/iss/csr.hpp"

namespace sim {

// cpu_pkg::retire_t: an instruction that retired, or a trap that was taken.
struct Retired {
  bool trap = false;  // the instruction at `pc` did not execute
  std::uint32_t pc = 0;
  std::uint32_t instruction = 0;
  unsigned rd = 0;            // the register written, or 0
  unsigned strobe = 0;        // the byte lanes stored, or 0
  std::uint32_t address = 0;  // of a load or a store; mtval of a trap
  std::uint32_t value = 0;    // what rd got; the bytes stored, each in its lane; mcause of a trap

  bool interrupt() const { return trap && (value & iss::cause::kInterrupt) != 0; }
};

// The byte lanes of an aligned access, and the value that lies in them.
constexpr unsigned strobe_of(std::uint32_t address, unsigned bytes) {
  return ((1U << bytes) - 1) << address % 4;
}
constexpr std::uint32_t from_lanes(std::uint32_t lanes, std::uint32_t address, unsigned bytes) {
  return lanes >> 8 * (address % 4) & ~0U >> (32 - 8 * bytes);
}
constexpr std::uint32_t stored_value(const Retired& store) {
  return from_lanes(store.value, store.address, __builtin_popcount(store.strobe));
}

}  // namespace sim
