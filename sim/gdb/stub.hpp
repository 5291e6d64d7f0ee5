// GDB's target, for either machine. It learns of breakpoints and watchpoints from the retirement
// trace.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sim/gdb/dialogue.hpp"
#include "sim/gdb/rewinder.hpp"
#include "sim/machine.hpp"

namespace sim::gdb {

// What only the owner of the program knows how to do.
struct Hooks {
  // For `monitor reset`: resets the machine, and has it ready to run the program from its start.
  std::function<void(Machine&)> restart = [](Machine& machine) { machine.reset(); };
  // Each time that GDB lets the halted CPU go on, or step.
  std::function<void(Machine&)> before_going_on = [](Machine&) {};
};

class Stub final : public Dialogue<Machine> {
 public:
  Stub() : Dialogue(Breakpoints(), Watchpoints()) {}

  Hooks hooks;

  // Call for every record. Returns whether it is a breakpoint's, and so none of the program's.
  bool note(const Retired& record);
  // Whether the run should end at once, for after_run().
  bool is_due_to_stop() const { return breakpoints_.reached() || hit_; }
  // Call after changing the registers or the RAM of a program that GDB has let go.
  void notice_changes(Machine& machine);
  // Call after running the machine: stops it if it has reached a breakpoint or a watchpoint, or
  // crashed.
  std::string after_run(Machine& machine);
  // The run is over, and leaves the CPU halted.
  std::string finish(Machine& machine, std::uint8_t exit_status);

 private:
  std::optional<Watchpoint> stop(Machine& machine) override;
  std::string go(Machine& machine) override;
  void let_go(Machine& machine) override;
  void step(Machine& machine) override { rewinder_.step(machine); }
  void restart(Machine& machine) override;
  void prepare(Machine& machine) override { hooks.before_going_on(machine); }

  std::optional<std::uint32_t> crashed_at_;  // GDB has been told
  std::optional<Watchpoint> hit_;            // since the CPU was let go
  Rewinder rewinder_;
};

}  // namespace sim::gdb
