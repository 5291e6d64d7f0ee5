// The target's end of GDB's remote serial protocol, for either machine. It knows of no socket: its
// methods return the bytes to send.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sim/gdb/breakpoints.hpp"
#include "sim/gdb/packets.hpp"
#include "sim/gdb/rewinder.hpp"
#include "sim/gdb/watchpoints.hpp"
#include "sim/machine.hpp"

namespace sim::gdb {

// What only the owner of the program knows how to do.
struct Hooks {
  // For `monitor reset`: resets the machine, and has it ready to run the program from its start.
  std::function<void(Machine&)> restart = [](Machine& machine) { machine.reset(); };
  // Each time that GDB lets the halted CPU go on, or step.
  std::function<void(Machine&)> before_going_on = [](Machine&) {};
};

class Stub {
 public:
  Hooks hooks;

  // A debugger has come, or is awaited: stops the CPU.
  void attach(Machine& machine);
  // It has gone: forgets its breakpoints and lets the CPU go.
  void detach(Machine& machine);
  // While this is so, nobody else may run the machine.
  bool holding() const { return state_ == State::kStopped; }

  // GDB has asked for the end of the run.
  bool killed() const { return killed_; }

  // Obeys what GDB has sent.
  std::string receive(Machine& machine, std::string_view bytes);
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
  enum class State : std::uint8_t { kDetached, kStopped, kRunning };
  enum class Signal : std::uint8_t { kInterrupt = 2, kIllegal = 4, kTrap = 5, kSegmentation = 11 };

  std::string obey(Machine& machine, std::string_view packet);
  std::string proceed(Machine& machine, std::string_view packet);
  std::string monitor(Machine& machine, std::string_view digits);
  // Gives the watchpoint that was hit, if one was. The CPU is then before the access.
  std::optional<Watchpoint> stop(Machine& machine);
  std::string go(Machine& machine);
  std::string report(const Watchpoint& hit);
  std::string report(Signal signal);
  std::string reply(std::string_view body);

  State state_ = State::kDetached;
  bool killed_ = false;
  Signal signal_ = Signal::kTrap;
  std::optional<std::uint32_t> crashed_at_;  // GDB has been told
  PacketReader reader_;
  Breakpoints breakpoints_;
  Watchpoints watchpoints_;
  std::optional<Watchpoint> hit_;  // since the CPU was let go
  Rewinder rewinder_;
  std::string last_reply_;
};

}  // namespace sim::gdb
