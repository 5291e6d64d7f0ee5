// Turns presses into the on-screen debugger's commands, as rtl/debugger/debugger_buttons.sv does.
#pragma once

#include <cstdint>

namespace sim::fast {

enum class Command : std::uint8_t {
  kNone,
  kOpenOrClose,
  kNextPage,
  kHaltOrRun,
  kStep,
  kClock,
  kReset,
  kBreakpoint,
  kUsePc,
  kLeft,
  kRight,
  kUp,
  kDown,
};

class DebuggerButtons {
 public:
  // The buttons held from now on, as in `system.buttons`.
  Command change(std::uint32_t buttons, bool open);
  // The chord has acted, and some button is still down.
  bool chorded() const { return chorded_; }

 private:
  std::uint32_t gesture_ = 0;  // all that has been pressed since the last command
  bool shifted_ = false;       // power has shifted a command since it went down
  bool chorded_ = false;
  bool stale_ = false;  // some button has been down since before the debugger opened
};

}  // namespace sim::fast
