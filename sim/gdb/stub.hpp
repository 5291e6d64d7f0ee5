// The target's end of GDB's remote serial protocol, for either machine. It knows of no socket: its
// methods return the bytes to send.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/gdb/breakpoints.hpp"
#include "sim/gdb/packets.hpp"
#include "sim/machine.hpp"

namespace sim::gdb {

class Stub {
 public:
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
  bool note(const Retired& record) { return breakpoints_.note(record); }
  // Call after running the machine: stops it if it has reached a breakpoint, or crashed.
  std::string after_run(Machine& machine);
  // The run is over, and leaves the CPU halted.
  std::string finish(Machine& machine, std::uint8_t exit_status);

 private:
  enum class State : std::uint8_t { kDetached, kStopped, kRunning };
  enum class Signal : std::uint8_t { kInterrupt = 2, kIllegal = 4, kTrap = 5, kSegmentation = 11 };

  std::string obey(Machine& machine, std::string_view packet);
  std::string proceed(Machine& machine, std::string_view packet);
  void stop(Machine& machine);
  void go(Machine& machine);
  std::string report(Signal signal);
  std::string reply(std::string_view body);

  State state_ = State::kDetached;
  bool killed_ = false;
  Signal signal_ = Signal::kTrap;
  std::optional<std::uint32_t> crashed_at_;  // GDB has been told
  PacketReader reader_;
  Breakpoints breakpoints_;
  std::string last_reply_;
};

}  // namespace sim::gdb
