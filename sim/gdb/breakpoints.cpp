#include "sim/gdb/breakpoints.hpp"

#include <utility>

#include "gen/regs.hpp"

namespace sim::gdb {

bool Breakpoints::add(std::uint32_t address, std::uint32_t ram_bytes) {
  if (address % 4 != 0 || address - regs::ram::kBase >= ram_bytes) return false;
  wanted_.insert(address);
  return true;
}

void Breakpoints::plant(DebugPort& cpu) {
  for (const std::uint32_t address : wanted_) {
    displaced_[address] = cpu.read_bus(address, 4);
    cpu.write_bus(address, 4, stand_in_);
  }
}

void Breakpoints::lift(DebugPort& cpu) {
  for (const auto& [address, word] : std::exchange(displaced_, {})) {
    // The program may have put new code there.
    if (cpu.read_bus(address, 4) == stand_in_) cpu.write_bus(address, 4, word);
  }
  if (reached()) uncount(cpu, std::exchange(jumps_, 0));
}

bool Breakpoints::note(const Retired& record) {
  if (record.instruction != stand_in_ || record.trap || !displaced_.contains(record.pc)) {
    return false;
  }
  ++jumps_;
  return true;
}

}  // namespace sim::gdb
