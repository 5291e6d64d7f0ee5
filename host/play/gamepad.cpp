#include "host/play/gamepad.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/config/camera_text.hpp"

namespace host {
namespace {

using namespace engine::control;

constexpr std::array<std::pair<SDL_GameControllerButton, engine::Controls>, 13> kButtons{
    {{SDL_CONTROLLER_BUTTON_A, kJump},
     {SDL_CONTROLLER_BUTTON_B, kSink},
     {SDL_CONTROLLER_BUTTON_X, kRotate},
     {SDL_CONTROLLER_BUTTON_Y, kFly},
     {SDL_CONTROLLER_BUTTON_BACK, kGhost},
     {SDL_CONTROLLER_BUTTON_START, kMenu},
     {SDL_CONTROLLER_BUTTON_LEFTSTICK, kFast},
     {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, kPrevious},
     {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, kNext},
     {SDL_CONTROLLER_BUTTON_DPAD_UP, kForward},
     {SDL_CONTROLLER_BUTTON_DPAD_DOWN, kBack},
     {SDL_CONTROLLER_BUTTON_DPAD_LEFT, kLeft},
     {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, kRight}}};

struct Stick {
  SDL_GameControllerAxis axis;
  engine::Controls negative, positive;
};
constexpr std::array<Stick, 4> kSticks{{{SDL_CONTROLLER_AXIS_LEFTX, kLeft, kRight},
                                        {SDL_CONTROLLER_AXIS_LEFTY, kForward, kBack},
                                        {SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0, kDig},
                                        {SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0, kPlace}}};

// As fractions of a full tilt.
constexpr double kDeadZone = 0.15, kPressed = 0.4;
constexpr double kDegreesPerSecond = 180;
constexpr double kLongestTurnSeconds = 0.1;

}  // namespace

// SDL closes the gamepads when it ends, and centres one that is unplugged.
std::optional<engine::Controls> Gamepad::handle(const SDL_Event& event) {
  const engine::Controls before = held();
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); break;
    case SDL_CONTROLLERAXISMOTION:
      if (event.caxis.axis < axes_.size()) axes_[event.caxis.axis] = event.caxis.value;
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button >= buttons_.size()) break;
      buttons_[event.cbutton.button] = event.cbutton.state == SDL_PRESSED;
      break;
    default: break;
  }
  const engine::Controls now = held();
  return now != before ? std::optional(now & ~before) : std::nullopt;
}

double Gamepad::tilt(SDL_GameControllerAxis axis) const {
  return static_cast<double>(axes_[axis]) / SDL_JOYSTICK_AXIS_MAX;
}

engine::Controls Gamepad::held() const {
  engine::Controls controls = 0;
  for (const auto& [button, control] : kButtons) controls |= buttons_[button] ? control : 0;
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
