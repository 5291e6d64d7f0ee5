#include "sim/fast/debugger_buttons.hpp"

#include "gen/regs.hpp"
#include "sim/model/display/display_model.hpp"

namespace sim::fast {
namespace {

namespace system_reg = regs::system;

constexpr std::uint32_t kPower = system_reg::kButtonsPower.mask;

Command command_for(std::uint32_t gesture) {
  switch (gesture) {
    case kPower: return Command::kNextPage;
    case system_reg::kButtonsFire1.mask: return Command::kHaltOrRun;
    case system_reg::kButtonsFire2.mask: return Command::kStep;
    case system_reg::kButtonsUp.mask: return Command::kUp;
    case system_reg::kButtonsDown.mask: return Command::kDown;
    case system_reg::kButtonsLeft.mask: return Command::kLeft;
    case system_reg::kButtonsRight.mask: return Command::kRight;
    case kPower | system_reg::kButtonsFire2.mask: return Command::kClock;
    case kPower | system_reg::kButtonsUp.mask: return Command::kBreakpoint;
    case kPower | system_reg::kButtonsDown.mask: return Command::kReset;
    case kPower | system_reg::kButtonsLeft.mask: return Command::kUsePc;
    default: return Command::kNone;
  }
}

}  // namespace

Command DebuggerButtons::change(std::uint32_t buttons, bool open) {
  Command command = Command::kNone;
  stale_ = stale_ || !open;
  if ((buttons & display::kCpuPageChord) == display::kCpuPageChord) {
    if (!chorded_) command = Command::kOpenOrClose;
    chorded_ = true;
  } else if (buttons == 0 || (buttons == kPower && (gesture_ & ~kPower) != 0)) {
    if (!stale_ && !chorded_ && !(gesture_ == kPower && shifted_)) command = command_for(gesture_);
    gesture_ = 0;
    shifted_ = buttons == kPower;
    if (buttons == 0) chorded_ = stale_ = false;
  }
  gesture_ |= buttons;
  return command;
}

}  // namespace sim::fast
