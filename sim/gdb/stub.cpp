#include "sim/gdb/stub.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/halted.hpp"

namespace sim::gdb {

void Stub::let_go(Machine& machine) {
  prepare(machine);
  go(machine);
}

void Stub::restart(Machine& machine) {
  hooks.restart(machine);
  machine.halt();
  rewinder_.forget();
  crashed_at_.reset();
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

std::string Stub::after_run(Machine& machine) {
  if (state_ != State::kRunning) return {};
  if (is_due_to_stop()) {
    if (const auto hit = halt(machine)) return report(*hit);
    if (breakpoints_.contains(machine.read_pc())) return report(Signal::kTrap);
    return go(machine);  // an interrupt came first, and will return to the breakpoint
  }
  const auto crash = machine.crash();
  const auto reported = std::exchange(crashed_at_, crash ? std::optional(crash->pc) : std::nullopt);
  if (!crash || reported == crash->pc) return {};
  halt(machine);
  machine.write_pc(crash->pc);  // a trap changes no register, so this is the scene of the crash
  return report(signal_of(crash->trap.cause));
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
  if (hit_) rewinder_.rewind(machine);
  return std::exchange(hit_, std::nullopt);
}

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

}  // namespace sim::gdb
