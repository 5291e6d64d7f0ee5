// The whole game from the board's four arrows, two fire buttons and power button.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "engine/base/camera.hpp"
#include "gen/regs.hpp"

namespace game {

class Buttons {
 public:
  // The debugger's. It stands for no control, however it is let go.
  static constexpr std::uint32_t kChord = regs::system::kButtonsPower.mask |
                                          regs::system::kButtonsFire1.mask |
                                          regs::system::kButtonsFire2.mask;

  // Each tick: the controls that the bits of system.buttons stand for. The other buttons shift the
  // arrows, but in a form the fire buttons choose and go back. Power alone acts when it is let go.
  engine::Controls controls(std::uint32_t buttons, bool in_form) {
    using namespace engine::control;
    using namespace regs::system;
    const std::uint32_t before = std::exchange(held_, buttons == 0 ? 0 : held_ | buttons);
    if ((buttons & ~kChord) == 0) tool_ = 0;
    if (buttons == 0) return before == kButtonsPower.mask ? kMenu : 0;

    struct Arrows {
      engine::Controls up, down, left, right;
    };
    static constexpr std::array<Arrows, 8> kShifted{{
        {kForward, kBack, kTurnLeft, kTurnRight},
        {kLookUp, kLookDown, kTurnLeft, kTurnRight},      // with fire 1
        {kJump, kSink, kLeft, kRight},                    // with fire 2
        {kForward | kFast, kBack | kFast, kDig, kPlace},  // with both
        {kFly, kRotate, kPrevious, kNext},                // with power
        {kUse, kPick, kUndo, kRedo},                      // with power and fire 1
        {kMark, kTools, kDecorate, kPaint},               // with power and fire 2
        {},                                               // the debugger's
    }};
    const unsigned fire1 = kButtonsFire1.get(buttons), fire2 = kButtonsFire2.get(buttons);
    const unsigned power = kButtonsPower.get(buttons);
    const bool shifts = power != 0 || !in_form;
    const Arrows& arrows = kShifted[shifts ? fire1 + 2 * fire2 + 4 * power : 0];
    const auto when = [buttons](regs::Field button, engine::Controls controls) {
      return button.get(buttons) != 0 ? controls : 0;
    };
    const engine::Controls pointed = when(kButtonsUp, arrows.up) | when(kButtonsDown, arrows.down) |
                                     when(kButtonsLeft, arrows.left) |
                                     when(kButtonsRight, arrows.right);
    if (tool_ == 0 && power != 0 && fire1 != fire2) tool_ = pointed;
    if (tool_ != 0) return tool_;
    const bool chooses = in_form && kButtonsPower.get(held_) == 0;
    return !chooses ? pointed : pointed | when(kButtonsFire1, kPlace) | when(kButtonsFire2, kDig);
  }

 private:
  std::uint32_t held_ = 0;  // at any time since none was
  // Three buttons are never let go together, so their control lasts as long as the arrow does.
  engine::Controls tool_ = 0;
};

}  // namespace game
