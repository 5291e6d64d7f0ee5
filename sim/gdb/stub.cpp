#include "sim/gdb/stub.hpp"

#include <fmt/core.h>

#include <utility>

#include "gen/regs.hpp"
#include "sim/gdb/inspection.hpp"

namespace sim::gdb {
namespace {

// The on-screen debugger would take the CPU back as soon as the debug port let go of it.
void end_halt_on_screen(Machine& machine) {
  namespace reg = regs::debugger;
  const std::uint32_t state = machine.read_bus(reg::kState, 4);
  if (reg::kStateMode.get(state) == 0) return;
  machine.write_bus(reg::kState, 4, state & ~(reg::kStateOpen.mask | reg::kStateMode.mask));
}

}  // namespace

void Stub::attach(Machine& machine) {
  stop(machine);
  reader_ = {};
  signal_ = Signal::kTrap;
}

void Stub::detach(Machine& machine) {
  if (state_ == State::kDetached) return;
  stop(machine);
  breakpoints_.clear();
  machine.resume();
  state_ = State::kDetached;
}

std::string Stub::receive(Machine& machine, std::string_view bytes) {
  using enum PacketReader::Event;
  std::string output;
  for (const char byte : bytes) {
    switch (reader_.take(byte)) {
      case kNone: break;
      case kPacket: output += '+' + obey(machine, reader_.body()); break;
      case kDamaged: output += '-'; break;
      case kResend: output += last_reply_; break;
      case kInterrupt:
        if (state_ != State::kRunning) break;
        stop(machine);
        output += report(Signal::kInterrupt);
        break;
    }
  }
  return output;
}

// GDB sends nothing while the program runs. Whoever does gets a stopped CPU all the same.
std::string Stub::obey(Machine& machine, std::string_view packet) {
  stop(machine);
  switch (packet.empty() ? '\0' : packet.front()) {
    case '?': return report(signal_);
    case 'c':
    case 'C':
    case 's':
    case 'S': return proceed(machine, packet);
    case 'D': detach(machine); return reply("OK");
    case 'k': killed_ = true; return {};
    default: return reply(inspect(machine, breakpoints_, packet));
  }
}

// The capitals come with a signal to deliver, which means nothing to a bare CPU.
std::string Stub::proceed(Machine& machine, std::string_view packet) {
  const char command = packet.front();
  if ((command == 'c' || command == 's') && packet.size() > 1) {
    const auto pc = parse_hex(packet.substr(1));
    if (!pc) return reply("E01");
    machine.write_pc(*pc);
  }
  if (command == 'c' || command == 'C') {
    end_halt_on_screen(machine);
    go(machine);
    return {};
  }
  machine.step();
  return report(Signal::kTrap);
}

std::string Stub::after_run(Machine& machine) {
  if (state_ != State::kRunning) return {};
  if (breakpoints_.reached()) {
    stop(machine);
    if (breakpoints_.contains(machine.read_pc())) return report(Signal::kTrap);
    go(machine);  // an interrupt came first, and will return to the breakpoint
  }
  const auto crash = machine.crash();
  const auto reported = std::exchange(crashed_at_, crash ? std::optional(crash->pc) : std::nullopt);
  if (!crash || reported == crash->pc) return {};
  stop(machine);
  machine.write_pc(crash->pc);  // a trap changes no register, so this is the scene of the crash
  const bool illegal = crash->trap.cause == iss::cause::kIllegalInstruction;
  return report(illegal ? Signal::kIllegal : Signal::kSegmentation);
}

std::string Stub::finish(Machine& machine, std::uint8_t exit_status) {
  const bool awaited = state_ == State::kRunning;
  stop(machine);
  state_ = State::kDetached;
  return awaited ? reply(fmt::format("W{:02x}", exit_status)) : "";
}

void Stub::stop(Machine& machine) {
  machine.halt();
  breakpoints_.lift(machine);
  state_ = State::kStopped;
}

void Stub::go(Machine& machine) {
  breakpoints_.plant(machine);
  machine.resume();
  state_ = State::kRunning;
}

std::string Stub::report(Signal signal) {
  signal_ = signal;
  return reply(fmt::format("S{:02x}", static_cast<unsigned>(signal)));
}

std::string Stub::reply(std::string_view body) { return last_reply_ = frame_packet(body); }

}  // namespace sim::gdb
