// Runs a program on the RTL and makes the instruction-set simulator follow it, record by record.
//
// The two must agree on every pc, instruction, register write, store, trap and io access, and at
// the end on all registers, CSRs and RAM. The simulator takes from the RTL only what depends on
// time: what devices answered, mcycle and mip, and the moment of an interrupt, which must be one
// at which that interrupt was due. A difference is thrown as a std::runtime_error.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "sim/elf.hpp"
#include "sim/iss/hart.hpp"
#include "tests/cpu/rtl_cpu.hpp"

namespace cpu_test {

class Lockstep : private sim::iss::Bus {
 public:
  // Segments may lie in the boot ROM too. The CPU is left halted at the program's entry.
  Lockstep(const sim::Program& program, const Conditions& conditions);

  // Whether the program has stored to its symbol `tohost`.
  bool finished() const { return finished_; }
  // Resumes, runs until then, halts and compares the whole state.
  void finish(std::uint64_t cycle_limit = 3'000'000);
  // The CPU must be halted.
  void compare_state();

  RtlCpu rtl;
  std::uint64_t retired = 0;
  std::map<std::uint32_t, unsigned> traps;  // how many there were, by mcause

 private:
  std::optional<std::uint32_t> fetch(std::uint32_t address) override;
  std::optional<std::uint32_t> read(std::uint32_t address, unsigned bytes) override;
  bool write(std::uint32_t address, unsigned bytes, std::uint32_t value) override;
  IoAccess next_io_access(bool write, std::uint32_t address, unsigned bytes);

  void load(const sim::Segment& segment);
  void note_io(const IoAccess& access);
  void follow(const Retired& record);
  void follow_interrupt(const Retired& record);
  void follow_instruction(const Retired& record);

  std::vector<std::uint8_t> ram_;
  sim::iss::Hart hart_;
  std::uint32_t tohost_;
  bool finished_ = false;
  std::deque<IoAccess> io_accesses_;
  std::deque<InterruptLines> lines_;  // in each cycle that the next record may depend on
  std::optional<sim::iss::Retirement::Access> last_ram_store_;
};

}  // namespace cpu_test
