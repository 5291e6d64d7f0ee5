// Flying and building with the board's four arrows and two fire buttons.
#pragma once

#include <array>
#include <cstdint>

#include "engine/camera.hpp"
#include "gen/regs.hpp"

namespace game {

// The controls that the bits of system.buttons stand for. The fire buttons shift the arrows.
constexpr engine::Controls controls_for(std::uint32_t buttons) {
  using namespace engine::control;
  using namespace regs::system;
  struct Arrows {
    engine::Controls up, down, left, right;
  };
  constexpr std::array<Arrows, 4> kShifts{{
      {kForward, kBack, kTurnLeft, kTurnRight},
      {kLookUp, kLookDown, kTurnLeft, kTurnRight},      // with fire 1
      {kJump, kSink, kLeft, kRight},                    // with fire 2
      {kForward | kFast, kBack | kFast, kDig, kPlace},  // with both
  }};
  const Arrows& arrows = kShifts[kButtonsFire1.get(buttons) + 2 * kButtonsFire2.get(buttons)];
  return static_cast<engine::Controls>(
      kButtonsUp.get(buttons) * arrows.up | kButtonsDown.get(buttons) * arrows.down |
      kButtonsLeft.get(buttons) * arrows.left | kButtonsRight.get(buttons) * arrows.right);
}

}  // namespace game
