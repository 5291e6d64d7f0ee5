// The CPU's debug port, whether of a model or of a board.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace sim {

// The debugger asked for a CSR or an address that is not there, or cannot be written.
struct AccessError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Any of these may take some clocks.
class DebugPort {
 public:
  DebugPort() = default;
  DebugPort(const DebugPort&) = delete;
  DebugPort& operator=(const DebugPort&) = delete;
  virtual ~DebugPort() = default;

  // Stops the CPU between two instructions, with its stores in RAM; a `wfi` counts as done. The
  // rest of the machine goes on. Each does nothing if there is nothing to do.
  virtual void halt() = 0;
  virtual void resume() = 0;

  // The rest need a halted CPU.

  // Retires one instruction or takes its trap, with interrupts held off.
  virtual void step() = 0;
  virtual std::uint32_t read_pc() = 0;
  virtual void write_pc(std::uint32_t value) = 0;
  virtual std::uint32_t read_x(unsigned index) = 0;
  virtual void write_x(unsigned index, std::uint32_t value) = 0;
  virtual std::uint32_t read_csr(unsigned number) = 0;
  virtual void write_csr(unsigned number, std::uint32_t value) = 0;
  // An aligned access of 1, 2 or 4 bytes as the CPU would make it, side effects included, with
  // the value in the low bits. Throws AccessError if nothing answers at the address.
  virtual std::uint32_t read_bus(std::uint32_t address, unsigned bytes) = 0;
  virtual void write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value) = 0;
  // That those bytes are about to be read, for a port that is slow to ask.
  virtual void expect_reads(std::uint32_t /*address*/, std::uint32_t /*bytes*/) {}
};

}  // namespace sim
