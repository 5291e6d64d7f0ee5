// Breakpoints that leave the CPU's trap handler alone. While the program runs, another instruction
// stands in for each in RAM.
//
// For a model that is a jump to itself. When the retirement trace shows the CPU going round one, it
// can be halted at leisure, and is still before the instruction.
#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "sim/halted.hpp"

namespace sim::gdb {

class Breakpoints {
 public:
  explicit Breakpoints(std::uint32_t stand_in = kJumpToItself) : stand_in_(stand_in) {}

  // Refuses anything but an instruction in RAM. These take effect at the next plant().
  bool add(std::uint32_t address, std::uint32_t ram_bytes);
  void remove(std::uint32_t address) { wanted_.erase(address); }
  void clear() { wanted_.clear(); }
  bool contains(std::uint32_t address) const { return wanted_.contains(address); }

  // Both need a halted CPU. Lifting also takes the jumps that were made out of minstret.
  void plant(DebugPort& cpu);
  void lift(DebugPort& cpu);

  // Call for every record. Returns whether it is of a breakpoint's jump.
  bool note(const Retired& record);
  bool reached() const { return jumps_ != 0; }

 private:
  std::uint32_t stand_in_;
  std::set<std::uint32_t> wanted_;
  std::map<std::uint32_t, std::uint32_t> displaced_;  // the program's words, by address
  std::uint64_t jumps_ = 0;
};

}  // namespace sim::gdb
