// RISC-V semihosting: an `ebreak` between two marker instructions asks the host for a service.
//
// The CPU would trap at the ebreak, so a jump to itself takes its place, as for a breakpoint.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "host/run/console.hpp"
#include "host/run/lent_files.hpp"
#include "sim/elf.hpp"
#include "sim/machine.hpp"

namespace host {

class Semihosting {
 public:
  // Finds the program's calls, and changes them. The console's input is read from the UART.
  Semihosting(sim::Program& program, const Console& console, const OptionalPath& folder);

  bool is_used() const { return !calls_.empty(); }
  // With a halted CPU: changes them again, since GDB may have loaded the program afresh.
  void plant(sim::Machine& machine) const;
  // Call for every record. Returns whether the run should pause for attend().
  bool note(const sim::Retired& record);
  // Call after each run. It carries out the call that the CPU is at, and returns whether it has.
  bool attend(sim::Machine& machine);

  std::string take_output() { return std::exchange(output_, {}); }
  std::optional<std::uint32_t> exit_code() const { return exit_code_; }

 private:
  // No value while the program has to wait.
  using Result = std::optional<std::uint32_t>;
  class Call;

  Result carry_out(const Call& call);
  Result transfer(const Call& call);
  Result open(const Call& call);
  Result read_character(const Call& call);
  std::optional<std::string> read_console(sim::Machine& machine, std::uint32_t most) const;

  const Console& console_;
  LentFiles files_;
  std::set<std::uint32_t> calls_;  // the addresses of the ebreaks
  std::uint64_t jumps_ = 0;        // since the last call was carried out
  bool waiting_ = false;
  bool told_of_end_ = false;  // of the console's input
  int error_ = 0;
  std::string output_;
  std::optional<std::uint32_t> exit_code_;
};

}  // namespace host
