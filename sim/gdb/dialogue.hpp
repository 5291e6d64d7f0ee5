// The target's end of GDB's remote serial protocol: what each packet asks for, and how a stop is
// reported. It knows of no socket: its methods return the bytes to send.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "sim/debug_port.hpp"
#include "sim/gdb/breakpoints.hpp"
#include "sim/gdb/inspection.hpp"
#include "sim/gdb/packets.hpp"
#include "sim/gdb/reports.hpp"
#include "sim/gdb/watchpoints.hpp"

namespace sim::gdb {

// `Cpu` is a DebugPort. What derives from this knows how to start and stop one.
template <typename Cpu>
class Dialogue {
 public:
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;
  virtual ~Dialogue() = default;

  // A debugger has come, or is awaited: stops the CPU.
  void attach(Cpu& cpu) {
    reader_ = {};
    signal_ = Signal::kTrap;
    halt(cpu);
  }

  // It has gone: forgets its breakpoints and lets the CPU go.
  void detach(Cpu& cpu) {
    if (state_ == State::kDetached) return;
    halt(cpu);
    breakpoints_.clear();
    watchpoints_.clear();
    let_go(cpu);
    state_ = State::kDetached;
  }

  // While this is so, nobody else may run the CPU.
  bool holding() const { return state_ == State::kStopped; }
  // GDB has asked for the end of the run.
  bool killed() const { return killed_; }

  // Acts on what GDB has sent, and returns what to send back.
  std::string receive(Cpu& cpu, std::string_view bytes) {
    using enum PacketReader::Event;
    std::string output;
    for (const char byte : bytes) {
      switch (reader_.take(byte)) {
        case kNone: break;
        case kPacket: output += '+' + answer(cpu, reader_.body()); break;
        case kDamaged: output += '-'; break;
        case kResend: output += last_reply_; break;
        case kInterrupt:
          if (state_ != State::kRunning) break;
          const std::optional<Watchpoint> hit = halt(cpu);
          output += hit ? report(*hit) : report(Signal::kInterrupt);
          break;
      }
    }
    return output;
  }

 protected:
  enum class State : std::uint8_t { kDetached, kStopped, kRunning };

  Dialogue(Breakpoints breakpoints, Watchpoints watchpoints)
      : breakpoints_(std::move(breakpoints)), watchpoints_(std::move(watchpoints)) {}

  // Gives the watchpoint that was hit, if one was. The CPU is then before the access.
  virtual std::optional<Watchpoint> stop(Cpu& cpu) = 0;
  // Returns a report if the CPU stops before it could be let go.
  virtual std::string go(Cpu& cpu) = 0;
  virtual void let_go(Cpu& cpu) = 0;
  virtual void step(Cpu& cpu) = 0;
  // For `monitor reset`. It leaves the CPU halted.
  virtual void restart(Cpu& cpu) = 0;
  // Each time that GDB lets the CPU go on, or step.
  virtual void prepare(Cpu& /*cpu*/) {}

  std::optional<Watchpoint> halt(Cpu& cpu) {
    const std::optional<Watchpoint> hit = stop(cpu);
    state_ = State::kStopped;
    return hit;
  }

  // GDB then steps over the access by itself, and shows the value.
  std::string report(const Watchpoint& hit) {
    signal_ = Signal::kTrap;
    return reply(stop_report(hit));
  }
  std::string report(Signal signal) { return reply(stop_report(signal_ = signal)); }
  std::string reply(std::string_view body) { return last_reply_ = frame_packet(body); }

  State state_ = State::kDetached;
  Breakpoints breakpoints_;
  Watchpoints watchpoints_;

 private:
  // GDB sends nothing while the program runs. Whoever does gets a stopped CPU all the same.
  std::string answer(Cpu& cpu, std::string_view packet) {
    halt(cpu);
    switch (packet.empty() ? '\0' : packet.front()) {
      case '?': return report(signal_);
      case 'c':
      case 'C':
      case 's':
      case 'S': return proceed(cpu, packet);
      case 'D': detach(cpu); return reply("OK");
      case 'k': killed_ = true; return {};
      default: break;
    }
    const Monitor monitor = monitor_command(packet);
    if (monitor == Monitor::kNone) return reply(inspect(cpu, breakpoints_, watchpoints_, packet));
    if (monitor != Monitor::kReset)
      return monitor_help() + reply(monitor == Monitor::kHelp ? "OK" : "E01");
    restart(cpu);
    return reply("OK");
  }

  // The capitals come with a signal to deliver, which means nothing to a bare CPU.
  std::string proceed(Cpu& cpu, std::string_view packet) {
    const char command = packet.front();
    if ((command == 'c' || command == 's') && packet.size() > 1) {
      const auto pc = parse_hex(packet.substr(1));
      if (!pc) return reply("E01");
      cpu.write_pc(*pc);
    }
    prepare(cpu);
    if (command == 'c' || command == 'C') {
      end_halt_on_screen(cpu);
      return go(cpu);
    }
    if (const auto hit = watchpoints_.about_to_be_hit(cpu)) return report(*hit);
    step(cpu);
    return report(Signal::kTrap);
  }

  bool killed_ = false;
  Signal signal_ = Signal::kTrap;
  PacketReader reader_;
  std::string last_reply_;
};

}  // namespace sim::gdb
