#include "engine/input/pad.hpp"

#include <algorithm>
#include <cstdlib>

#include "gen/regs.hpp"

namespace engine {
namespace {

struct Meanings {
  Controls plain, shifted;
};
constexpr std::array<Meanings, PadState::kButtons> kPadMeanings{{
    {control::kJump, control::kJump},      // A
    {control::kSink, control::kSink},      // B
    {control::kRotate, control::kMirror},  // X
    {control::kFly, control::kFill},       // Y
    {control::kGhost, control::kPalette},  // back
    {},                                    // guide
    {control::kMenu, control::kTools},     // start
    {control::kFast, control::kFast},      // the sticks
    {},
    {control::kPrevious, control::kCopy},  // the shoulders
    {control::kNext, control::kPaste},
    {control::kForward, control::kMark},  // the four directions
    {control::kBack, control::kPick},
    {control::kLeft, control::kUndo},
    {control::kRight, control::kRedo},
    {control::kDig, control::kDecorate},  // the triggers
    {control::kPlace, control::kPaint},
}};

}  // namespace

Controls PadControls::take(const PadState& state) {
  constexpr std::uint32_t kShift = 1U << PadState::kRightStick;
  const Controls before = held().controls;
  const std::uint32_t pressed = state.buttons & ~state_.buttons & ~kShift;
  const bool uses = (state_.buttons & ~state.buttons & kShift) != 0 && !has_shifted_;
  const bool shifts = (state.buttons & kShift) != 0;
  shifted_ = (shifted_ & ~pressed) | (shifts ? pressed : 0);
  has_shifted_ = shifts && (has_shifted_ || pressed != 0);
  state_ = state;
  return (held().controls & ~before) | (uses ? control::kUse : 0);
}

Held PadControls::held() const {
  if (!state_.has_right_stick) return held_without_right_stick();
  Controls controls = 0;
  for (unsigned button = 0; state_.buttons >> button != 0; ++button) {
    const auto& [plain, shifted] = kPadMeanings[button];
    if (state_.has(button)) controls |= (shifted_ >> button & 1) != 0 ? shifted : plain;
  }
  if (points(PadState::kLeftX, -1)) controls |= control::kLeft;
  if (points(PadState::kLeftX, 1)) controls |= control::kRight;
  if (points(PadState::kLeftY, -1)) controls |= control::kForward;
  if (points(PadState::kLeftY, 1)) controls |= control::kBack;
  return {controls};
}

// It could not look about, so it stands for the board's buttons, with the commonest chords made
// easy.
Held PadControls::held_without_right_stick() const {
  using enum PadState::Button;
  namespace board = regs::system;
  const auto when = [this](PadState::Button button, Controls controls) {
    return state_.has(button) ? controls : 0;
  };
  return {when(kLeftShoulder, control::kDig) | when(kRightShoulder, control::kPlace) |
              when(kLeftTrigger, control::kDig) | when(kRightTrigger, control::kPlace) |
              when(kX, control::kJump) | when(kY, control::kNext) | when(kBack, control::kUse),
          board::kButtonsFire1.put(state_.has(kA)) | board::kButtonsFire2.put(state_.has(kB)) |
              board::kButtonsPower.put(state_.has(kStart)) |
              board::kButtonsUp.put(state_.has(kUp) || points(PadState::kLeftY, -1)) |
              board::kButtonsDown.put(state_.has(kDown) || points(PadState::kLeftY, 1)) |
              board::kButtonsLeft.put(state_.has(kLeft) || points(PadState::kLeftX, -1)) |
              board::kButtonsRight.put(state_.has(kRight) || points(PadState::kLeftX, 1))};
}

// The speed is the square of the tilt, for a fine aim.
std::array<Angle, 2> PadControls::turn() const {
  constexpr int kDeadZone = PadState::kFullTilt * 15 / 100, kOne = 1 << 10;
  constexpr Angle kFastest = degrees(180 / kTicksPerSecond);
  const auto speed = [](int tilt) {
    const int beyond =
        std::max(std::abs(tilt) - kDeadZone, 0) * kOne / (PadState::kFullTilt - kDeadZone);
    return (tilt < 0 ? -kFastest : kFastest) / kOne * (beyond * beyond / kOne);
  };
  return {speed(state_.axes[PadState::kRightX]), -speed(state_.axes[PadState::kRightY])};
}

}  // namespace engine
