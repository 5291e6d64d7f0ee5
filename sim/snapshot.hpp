// A machine's state, in a form that either model can take up.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sim/iss/csr.hpp"
#include "sim/machine.hpp"

namespace sim {

struct Snapshot {
  struct DeviceRegister {
    std::uint32_t address;
    unsigned bytes;
    std::uint32_t value;
  };

  std::uint32_t pc = 0;
  std::array<std::uint32_t, 32> x{};
  std::array<std::uint32_t, iss::csr::kSaved.size()> csrs{};
  std::vector<DeviceRegister> devices;  // the `saved` entries of regs::kRegisters
  std::vector<std::uint8_t> ram;
  std::vector<std::uint8_t> flash;
  std::string uart_received;  // in the UART's queue, not yet read by the CPU
  SerialLine serial;
};

// Halts the CPU outside any flash transaction, lets the raycaster, the UART and the sound finish,
// and copies the state. The machine then goes on as it was, running or halted, with no byte lost.
Snapshot take_snapshot(Machine& machine);

// Replaces the machine's state and lets its CPU go. The buttons and the sockets are the caller's to
// set. The raster starts afresh, and the raycaster's counters read 0 until it has drawn a frame.
void restore_snapshot(Machine& machine, const Snapshot& snapshot);

}  // namespace sim
