#include "sim/gdb/breakpoints.hpp"

#include <utility>

#include "gen/regs.hpp"
#include "sim/halted.hpp"

namespace sim::gdb {

bool Breakpoints::add(std::uint32_t address, std::uint32_t ram_bytes) {
  if (address % 4 != 0 || address - regs::ram::kBase >= ram_bytes) return false;
  wanted_.insert(address);
  return true;
}

void Breakpoints::plant(Machine& machine) {
  for (const std::uint32_t address : wanted_) {
    displaced_[address] = machine.read_bus(address, 4);
    machine.write_bus(address, 4, kJumpToItself);
  }
}

void Breakpoints::lift(Machine& machine) {
  for (const auto& [address, word] : std::exchange(displaced_, {})) {
    // The program may have put new code there.
    if (machine.read_bus(address, 4) == kJumpToItself) machine.write_bus(address, 4, word);
  }
  if (reached()) uncount(machine, std::exchange(jumps_, 0));
}

bool Breakpoints::note(const Retired& record) {
  if (record.instruction != kJumpToItself || record.trap || !displaced_.contains(record.pc)) {
    return false;
  }
  ++jumps_;
  return true;
}

}  // namespace sim::gdb
