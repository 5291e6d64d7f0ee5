#include "sim/fast/debugger.hpp"

#include <utility>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

namespace debugger_reg = regs::debugger;

constexpr unsigned kDigits = 8;

bool in_code(std::uint32_t address, std::size_t ram_bytes) {
  return address - regs::ram::kBase < ram_bytes ||
         address - regs::boot_rom::kBase < regs::boot_rom::kSize;
}

}  // namespace

void Debugger::attach(iss::Hart& hart) {
  hart_ = &hart;
  hart.on_trap = [this](const iss::Trap& trap) { note_trap(trap); };
}

void Debugger::reset() {
  open_ = armed_ = faults_end_ = passing_ = false;
  last_trap_.reset();
  page_ = digit_ = breakpoint_ = watchdog_ = 0;
  mode_ = Mode::kRunning;
  address_ = regs::ram::kBase;
  faulted_at_.reset();
  ended_trail_.reset();
  buttons_ = {};
  unmarked_ = true;
}

std::uint32_t Debugger::read(std::uint32_t address) {
  switch (address) {
    case debugger_reg::kState:
      return debugger_reg::kStateOpen.put(open_) | debugger_reg::kStatePage.put(page_) |
             debugger_reg::kStateMode.put(static_cast<std::uint32_t>(mode_)) |
             debugger_reg::kStateDigit.put(digit_) | debugger_reg::kStateArmed.put(armed_);
    case debugger_reg::kAddress: return address_;
    case debugger_reg::kBreakpoint: return breakpoint_;
    case debugger_reg::kWatchdog: return watchdog_;
    case debugger_reg::kControl: return debugger_reg::kControlFaultsEnd.put(faults_end_);
    default: return 0;
  }
}

void Debugger::write(std::uint32_t address, std::uint32_t value) {
  switch (address) {
    case debugger_reg::kState:
      open_ = debugger_reg::kStateOpen.get(value) != 0;
      page_ = open_ ? debugger_reg::kStatePage.get(value) : 0;
      digit_ = debugger_reg::kStateDigit.get(value);
      armed_ = debugger_reg::kStateArmed.get(value) != 0;
      set_mode(open_ ? static_cast<Mode>(debugger_reg::kStateMode.get(value)) : Mode::kRunning);
      break;
    case debugger_reg::kAddress: address_ = value; break;
    case debugger_reg::kBreakpoint: breakpoint_ = value; break;
    case debugger_reg::kWatchdog: watchdog_ = debugger_reg::kWatchdogRefreshes.get(value); break;
    case debugger_reg::kControl:
      faults_end_ = debugger_reg::kControlFaultsEnd.get(value) != 0;
      break;
    default: break;
  }
}

bool Debugger::stopped() const {
  return mode_ != Mode::kRunning && mode_ != Mode::kStepping && mode_ != Mode::kDebugPort;
}

void Debugger::set_mode(Mode mode) {
  if (stopped()) passing_ = mode_ != Mode::kReset;
  mode_ = mode;
  moved_ = moved_ || !stopped();
}

void Debugger::stop(Mode why) {
  open_ = true;
  page_ = kCpuPage;
  set_mode(why);
}

void Debugger::move_address(std::uint32_t address) {
  address_ = address;
  unmarked_ = unmarked_ || page_ == kMemoryPage;  // other words are not changed words
}

void Debugger::execute(Command command) {
  using enum Command;
  if (command == kHaltOrRun || command == kStep || command == kReset) ended_trail_.reset();
  switch (command) {
    case kNone: break;
    case kOpenOrClose:
      write(debugger_reg::kState, read(debugger_reg::kState) ^ debugger_reg::kStateOpen.mask);
      break;
    case kNextPage: page_ = page_ >= kCountersPage ? 0 : page_ + 1; break;
    case kHaltOrRun: set_mode(stopped() ? Mode::kRunning : Mode::kHalted); break;
    case kStep: set_mode(Mode::kStepping); break;
    case kClock: set_mode(Mode::kHalted); break;  // there are no clocks to step
    case kReset:
      set_mode(Mode::kReset);
      watchdog_ = 0;
      faults_end_ = false;
      last_trap_.reset();
      faulted_at_.reset();
      moved_ = true;
      hart_->restart();
      break;
    case kBreakpoint: {
      const std::uint32_t word = address_ & debugger_reg::kBreakpointWord.mask;
      armed_ = !armed_ || breakpoint_ != word;
      breakpoint_ = word;
      break;
    }
    case kUsePc: move_address(hart_->pc()); break;
    case kLeft: digit_ = (digit_ + 1) % kDigits; break;
    case kRight: digit_ = (digit_ + kDigits - 1) % kDigits; break;
    case kUp: move_address(address_ + (1U << 4 * digit_)); break;
    case kDown: move_address(address_ - (1U << 4 * digit_)); break;
  }
}

void Debugger::note_trap(const iss::Trap& trap) {
  const bool fault = (trap.cause & iss::cause::kInterrupt) == 0;
  const bool hopeless = faulted_at_ == hart_->instructions() ||
                        !in_code(hart_->csr(iss::csr::kMtvec).value_or(0), ram_.size());
  if (!ended_trail_) last_trap_ = hart_->first_trap_in_a_row();
  faulted_at_ = fault ? std::optional(hart_->instructions()) : std::nullopt;
  if (fault && faults_end_ && !ended_trail_) ended_trail_ = hart_->trail();
  if (!hopeless || port_halted_) return;
  stop(Mode::kFatal);
  hart_->yield();
}

std::optional<std::uint32_t> Debugger::run(Cycle until, std::optional<std::uint32_t> watch) {
  if (stopped()) {
    hart_->stand_still(until - hart_->clock());
    return std::nullopt;
  }
  if (hart_->asleep()) return hart_->run(until, watch);
  const bool passing = std::exchange(passing_, false);
  const bool stepping = mode_ == Mode::kStepping;
  if (!armed_ && !stepping) return hart_->run(until, watch);

  if (!stepping && !passing && hart_->pc() == breakpoint_) {
    stop(Mode::kBreakpoint);
    return std::nullopt;
  }
  const auto stored = hart_->run(hart_->clock() + 1, watch);  // one instruction, or one trap
  if (stepping && mode_ == Mode::kStepping) set_mode(Mode::kHalted);
  return stored;
}

display::PageFeed Debugger::vertical_blank(bool asked) {
  const bool counting = watchdog_ != 0 && mode_ == Mode::kRunning && !port_halted_;
  if (counting && --watchdog_ == 0) {
    stop(Mode::kWatchdog);
    hart_->yield();
  }
  if (!open_ && !asked) {
    unmarked_ = true;
    return {};
  }
  using enum display::Marking;
  const display::Marking marking = unmarked_ ? kNone : moved_ ? kChanged : kMore;
  unmarked_ = false;
  moved_ = !stopped();
  return {.page = page_, .links = links(), .marking = marking};
}

}  // namespace sim::fast
