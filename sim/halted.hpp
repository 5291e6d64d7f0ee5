// Looking at a machine that may be running.
#pragma once

#include "sim/machine.hpp"

namespace sim {

// Calls `work` with the CPU halted, and then lets it go on if it was running.
void while_halted(Machine& machine, const auto& work) {
  const bool was_running = !machine.halted();
  machine.halt();
  work();
  if (was_running) machine.resume();
}

inline std::uint32_t peek(Machine& machine, std::uint32_t address, unsigned bytes) {
  std::uint32_t value = 0;
  while_halted(machine, [&] { value = machine.read_bus(address, bytes); });
  return value;
}

// What stands in for an instruction at which the host is to be called. Once the retirement trace
// shows the CPU going round it, the CPU can be halted at leisure, and is still there.
inline constexpr std::uint32_t kJumpToItself = 0x0000'006F;

// Takes instructions that were none of the program's out of minstret.
inline void uncount(DebugPort& machine, std::uint64_t instructions) {
  using namespace iss::csr;
  const std::uint64_t high = machine.read_csr(kMinstreth);
  const std::uint64_t count = (high << 32 | machine.read_csr(kMinstret)) - instructions;
  machine.write_csr(kMinstret, static_cast<std::uint32_t>(count));
  machine.write_csr(kMinstreth, static_cast<std::uint32_t>(count >> 32));
}

}  // namespace sim
