#include "host/play/gamepad.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/config/camera_text.hpp"

namespace host {
namespace {

using namespace engine::control;

struct PadButton {
  SDL_GameControllerButton button;
  engine::Controls plain, shifted;
};
constexpr std::array<PadButton, 13> kButtons{
    {{SDL_CONTROLLER_BUTTON_A, kJump, kJump},
     {SDL_CONTROLLER_BUTTON_B, kSink, kSink},
     {SDL_CONTROLLER_BUTTON_X, kRotate, kMirror},
     {SDL_CONTROLLER_BUTTON_Y, kFly, kFill},
     {SDL_CONTROLLER_BUTTON_BACK, kGhost, kPalette},
     {SDL_CONTROLLER_BUTTON_START, kMenu, kTools},
     {SDL_CONTROLLER_BUTTON_LEFTSTICK, kFast, kFast},
     {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, kPrevious, kCopy},
     {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, kNext, kPaste},
     {SDL_CONTROLLER_BUTTON_DPAD_UP, kForward, kMark},
     {SDL_CONTROLLER_BUTTON_DPAD_DOWN, kBack, kPick},
     {SDL_CONTROLLER_BUTTON_DPAD_LEFT, kLeft, kUndo},
     {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, kRight, kRedo}}};

struct Stick {
  SDL_GameControllerAxis axis;
  engine::Controls negative, positive;
};
constexpr std::array<Stick, 2> kSticks{
    {{SDL_CONTROLLER_AXIS_LEFTX, kLeft, kRight}, {SDL_CONTROLLER_AXIS_LEFTY, kForward, kBack}}};

// As fractions of a full tilt.
constexpr double kDeadZone = 0.15, kPressed = 0.4;
constexpr double kDegreesPerSecond = 180;
constexpr double kLongestTurnSeconds = 0.1;

}  // namespace

// SDL closes the gamepads when it ends, and centres one that is unplugged.
std::optional<engine::Controls> Gamepad::handle(const SDL_Event& event) {
  const engine::Controls before = held();
  engine::Controls tapped = 0;
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); break;
    case SDL_CONTROLLERAXISMOTION:
      if (event.caxis.axis >= axes_.size()) break;
      move_axis(static_cast<SDL_GameControllerAxis>(event.caxis.axis), event.caxis.value);
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button >= buttons_.size()) break;
      tapped = change_button(static_cast<SDL_GameControllerButton>(event.cbutton.button),
                             event.cbutton.state == SDL_PRESSED);
      break;
    default: break;
  }
  const engine::Controls now = held() | tapped;
  return now != before ? std::optional(now & ~before) : std::nullopt;
}

void Gamepad::note(engine::Controls& held, bool down, engine::Controls plain,
                   engine::Controls shifted) {
  if (down == (held != 0)) return;
  held = !down ? 0 : shifting_ ? shifted : plain;
  has_shifted_ = has_shifted_ || down;
}

void Gamepad::move_axis(SDL_GameControllerAxis axis, Sint16 value) {
  axes_[axis] = value;
  const bool down = tilt(axis) > kPressed;
  if (axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) note(triggers_[0], down, kDig, kDecorate);
  if (axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) note(triggers_[1], down, kPlace, kPaint);
}

engine::Controls Gamepad::change_button(SDL_GameControllerButton button, bool down) {
  if (button == SDL_CONTROLLER_BUTTON_RIGHTSTICK) {
    const bool was_alone = std::exchange(shifting_, down) && !has_shifted_;
    has_shifted_ = false;
    return was_alone && !down ? kUse : 0;
  }
  const auto* const known = std::ranges::find(kButtons, button, &PadButton::button);
  if (known != kButtons.end()) note(buttons_[button], down, known->plain, known->shifted);
  return 0;
}

double Gamepad::tilt(SDL_GameControllerAxis axis) const {
  return static_cast<double>(axes_[axis]) / SDL_JOYSTICK_AXIS_MAX;
}

engine::Controls Gamepad::held() const {
  engine::Controls controls = triggers_[0] | triggers_[1];
  for (const engine::Controls button : buttons_) controls |= button;
  for (const auto& [axis, negative, positive] : kSticks) {
    controls |= tilt(axis) < -kPressed ? negative : tilt(axis) > kPressed ? positive : 0;
  }
  return controls;
}

// The speed is the square of the tilt, for a fine aim.
engine::Input Gamepad::take_input(double seconds) {
  const double elapsed =
      std::min(seconds - std::exchange(last_seconds_, seconds), kLongestTurnSeconds);
  const auto turn = [&](SDL_GameControllerAxis axis) {
    const double beyond = std::max(std::abs(tilt(axis)) - kDeadZone, 0.0) / (1 - kDeadZone);
    return to_angle(std::copysign(beyond * beyond, tilt(axis)) * kDegreesPerSecond * elapsed);
  };
  return {held(), turn(SDL_CONTROLLER_AXIS_RIGHTX), -turn(SDL_CONTROLLER_AXIS_RIGHTY)};
}

}  // namespace host
