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
    if (buttons == 0) return before == kButtonsPower.mask ? kMenu : 0;

    struct Arrows {
      engine::Controls up, down, left, right;
    };
    constexpr Arrows kWithPower{kFly, kRotate, kPrevious, kNext};
    constexpr std::array<Arrows, 4> kWithFires{{
        {kForward, kBack, kTurnLeft, kTurnRight},
        {kLookUp, kLookDown, kTurnLeft, kTurnRight},      // with fire 1
        {kJump, kSink, kLeft, kRight},                    // with fire 2
        {kForward | kFast, kBack | kFast, kDig, kPlace},  // with both
    }};
    const unsigned fire1 = kButtonsFire1.get(buttons), fire2 = kButtonsFire2.get(buttons);
    const bool power = kButtonsPower.get(buttons) != 0;
    const Arrows arrows = power ? kWithPower : kWithFires[in_form ? 0 : fire1 + 2 * fire2];
    return kButtonsUp.get(buttons) * arrows.up | kButtonsDown.get(buttons) * arrows.down |
           kButtonsLeft.get(buttons) * arrows.left | kButtonsRight.get(buttons) * arrows.right |
           (in_form && !power ? fire1 * kPlace | fire2 * kDig : 0);
  }

 private:
  std::uint32_t held_ = 0;  // at any time since none was
};

}  // namespace game
