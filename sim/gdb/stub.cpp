#include "sim/gdb/stub.hpp"

#include <fmt/core.h>

#include <utility>

#include "gen/regs.hpp"
#include "sim/gdb/inspection.hpp"
#include "sim/halted.hpp"

namespace sim::gdb {
namespace {

// The on-screen debugger would take the CPU back as soon as the debug port let go of it.
void end_halt_on_screen(Machine& machine) {
  namespace reg = regs::debugger;
  const std::uint32_t state = machine.read_bus(reg::kState, 4);
  if (reg::kStateMode.get(state) == 0) return;
  machine.write_bus(reg::kState, 4, state & ~(reg::kStateOpen.mask | reg::kStateMode.mask));
}

constexpr std::string_view kMonitor = "qRcmd,";

std::string in_hex(std::string_view text) {
  std::string digits;
  for (const unsigned char byte : text) digits += fmt::format("{:02x}", byte);
  return digits;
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
  watchpoints_.clear();
  hooks.before_going_on(machine);
  go(machine);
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
        const std::optional<Watchpoint> hit = stop(machine);
        output += hit ? report(*hit) : report(Signal::kInterrupt);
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
    default:
      return packet.starts_with(kMonitor)
                 ? monitor(machine, packet.substr(kMonitor.size()))
                 : reply(inspect(machine, breakpoints_, watchpoints_, packet));
  }
}

// The longer forms are OpenOCD's, which scripts and editors send.
std::string Stub::monitor(Machine& machine, std::string_view digits) {
  const auto is = [digits](std::string_view command) { return digits == in_hex(command); };
  if (!is("reset") && !is("reset halt") && !is("reset init")) {
    return frame_packet('O' + in_hex("'monitor reset' starts the program again.\n")) +
           reply(is("help") ? "OK" : "E01");
  }
  hooks.restart(machine);
  machine.halt();
  rewinder_.forget();
  crashed_at_.reset();
  return reply("OK");
}

bool Stub::note(const Retired& record) {
  if (breakpoints_.note(record)) return true;
  if (state_ != State::kRunning || watchpoints_.empty()) return false;
  if (!hit_) hit_ = watchpoints_.hit_by(record);
  hit_ ? rewinder_.overrun(record) : rewinder_.follow(record);
  return false;
}

void Stub::notice_changes(Machine& machine) {
  if (state_ != State::kRunning || watchpoints_.empty()) return;
  while_halted(machine, [&] {
    if (!hit_) rewinder_.begin(machine);
  });
}

// The capitals come with a signal to deliver, which means nothing to a bare CPU.
std::string Stub::proceed(Machine& machine, std::string_view packet) {
  const char command = packet.front();
  if ((command == 'c' || command == 's') && packet.size() > 1) {
    const auto pc = parse_hex(packet.substr(1));
    if (!pc) return reply("E01");
    machine.write_pc(*pc);
  }
  hooks.before_going_on(machine);
  if (command == 'c' || command == 'C') {
    end_halt_on_screen(machine);
    return go(machine);
  }
  if (const auto hit = watchpoints_.about_to_be_hit(machine)) return report(*hit);
  rewinder_.step(machine);
  return report(Signal::kTrap);
}

std::string Stub::after_run(Machine& machine) {
  if (state_ != State::kRunning) return {};
  if (is_due_to_stop()) {
    if (const auto hit = stop(machine)) return report(*hit);
    if (breakpoints_.contains(machine.read_pc())) return report(Signal::kTrap);
    return go(machine);  // an interrupt came first, and will return to the breakpoint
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

std::optional<Watchpoint> Stub::stop(Machine& machine) {
  machine.halt();
  breakpoints_.lift(machine);
  state_ = State::kStopped;
  if (hit_) rewinder_.rewind(machine);
  return std::exchange(hit_, std::nullopt);
}

// Returns a report if the CPU stops before it could be let go.
std::string Stub::go(Machine& machine) {
  while (rewinder_.has_more_to_skip()) {
    if (breakpoints_.contains(machine.read_pc())) return report(Signal::kTrap);
    if (const auto hit = watchpoints_.about_to_be_hit(machine)) return report(*hit);
    rewinder_.step(machine);
  }
  if (!watchpoints_.empty()) rewinder_.begin(machine);
  breakpoints_.plant(machine);
  state_ = State::kRunning;
  machine.resume();
  return {};
}

// GDB then steps over the access by itself, and shows the value.
std::string Stub::report(const Watchpoint& hit) {
  using enum Watchpoint::Kind;
  signal_ = Signal::kTrap;
  const char* const prefix = hit.kind == kRead ? "r" : hit.kind == kAccess ? "a" : "";
  return reply(fmt::format("T05{}watch:{:x};", prefix, hit.address));
}

std::string Stub::report(Signal signal) {
  signal_ = signal;
  return reply(fmt::format("S{:02x}", static_cast<unsigned>(signal)));
}

std::string Stub::reply(std::string_view body) { return last_reply_ = frame_packet(body); }

}  // namespace sim::gdb
