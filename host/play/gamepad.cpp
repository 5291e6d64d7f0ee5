#include "host/play/gamepad.hpp"

#include <algorithm>
#include <utility>

namespace host {

using engine::PadState;

static_assert(int{PadState::kRight} == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
              int{PadState::kAxes} == SDL_CONTROLLER_AXIS_TRIGGERLEFT);

// SDL closes the gamepads when it ends, and centres one that is unplugged.
std::optional<engine::Controls> Gamepad::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); break;
    case SDL_CONTROLLERAXISMOTION:
      if (event.caxis.axis < PadState::kAxes) {
        state_.axes[event.caxis.axis] = event.caxis.value;
      } else if (event.caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
        state_.set(PadState::kLeftTrigger + event.caxis.axis - PadState::kAxes,
                   event.caxis.value > PadState::kPressingTilt);
      }
      break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button > PadState::kRight) break;
      state_.set(event.cbutton.button, event.cbutton.state == SDL_PRESSED);
      break;
    default: break;
  }
  const engine::Controls before = held(), pressed = controls_.take(state_);
  return pressed != 0 || held() != before ? std::optional(pressed) : std::nullopt;
}

engine::Input Gamepad::take_input(double seconds) {
  constexpr double kLongestTurnSeconds = 0.1;
  const double ticks =
      engine::kTicksPerSecond *
      std::min(seconds - std::exchange(last_seconds_, seconds), kLongestTurnSeconds);
  const auto [right, up] = controls_.turn();
  return {held(), static_cast<engine::Angle>(right * ticks),
          static_cast<engine::Angle>(up * ticks)};
}

}  // namespace host
