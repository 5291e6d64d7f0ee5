// Puts a CPU back before an instruction that has retired.
//
// The CPU has no comparators, so a watched access shows only in the retirement trace, and the RTL
// runs a few more instructions before it halts. Their work on the registers and the RAM is undone.
// What they did to a device or a CSR cannot be: when the program comes to those again, they are
// skipped, and give the results that they gave before.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "sim/machine.hpp"

namespace sim::gdb {

class Rewinder {
 public:
  // With a halted CPU: copies its state, which follow() then keeps up to date.
  void begin(Machine& machine);
  // Call one of these for each record: the first up to the place to come back to, and the second
  // from there on.
  void follow(const Retired& record);
  void overrun(const Retired& record);
  // With a halted CPU. It stays where it is if it was left to run far.
  void rewind(Machine& machine);

  // Whether there is an instruction to skip, until which the CPU must only be stepped.
  bool has_more_to_skip() const { return !ahead_.empty(); }
  // In place of Machine::step().
  void step(Machine& machine);
  void forget() { ahead_.clear(); }

 private:
  struct Overrun {
    Retired record;
    std::uint32_t next_pc = 0;
  };

  std::uint8_t* word_in_ram(std::uint32_t address);
  bool can_be_repeated(const Retired& record);
  void undo(Machine& machine, const Retired& record);

  std::array<std::uint32_t, 32> x_{};
  std::vector<std::uint8_t> ram_;
  std::deque<Overrun> ahead_;
};

}  // namespace sim::gdb
