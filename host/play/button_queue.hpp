// The board's buttons, as the keys press them, slowed to the machine's time. Every press and
// release reaches the machine, in order, however slowly it runs; the debugger counts them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>

#include "gen/regs.hpp"

namespace host {

class ButtonQueue {
 public:
  // A press outlasts the game's tick, and a release the debouncing.
  static constexpr std::uint64_t kPressCycles = regs::kCpuHz / 30;
  static constexpr std::uint64_t kReleaseCycles = regs::kCpuHz / 120;

  // The buttons that the keys hold from now on. Presses that wait together become one, and so do
  // releases, so that a chord takes no longer than a single button.
  void change(std::uint32_t buttons) {
    const std::uint32_t before = waiting_.empty() ? now_.buttons : waiting_.back().buttons;
    if (buttons == before) return;
    const bool press = (buttons & ~before) != 0;
    if (!waiting_.empty() && (waiting_.back().press == press || waiting_.size() == kLongest)) {
      waiting_.pop_back();
    }
    waiting_.push_back({buttons, press});
  }

  // The buttons that the machine is to have now.
  std::uint32_t take() {
    if (cycles_left_ == 0 && !waiting_.empty()) {
      now_ = waiting_.front();
      waiting_.pop_front();
      cycles_left_ = now_.press ? kPressCycles : kReleaseCycles;
    }
    return now_.buttons;
  }

  // The machine has run for that many CPU clocks.
  void pass(std::uint64_t cycles) { cycles_left_ -= std::min(cycles_left_, cycles); }

 private:
  static constexpr std::size_t kLongest = 32;

  struct Change {
    std::uint32_t buttons = 0;
    bool press = false;
  };

  std::deque<Change> waiting_;
  Change now_;
  std::uint64_t cycles_left_ = 0;
};

}  // namespace host
