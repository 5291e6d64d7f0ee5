// Any gamepad that SDL knows, plugged in at any time, as the game's controls.
#pragma once

#include <SDL2/SDL.h>

#include <array>
#include <optional>

#include "engine/protocol/messages.hpp"

namespace host {

class Gamepad {
 public:
  // If SDL cannot look for gamepads, there are none.
  Gamepad() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }
  Gamepad(const Gamepad&) = delete;
  Gamepad& operator=(const Gamepad&) = delete;
  ~Gamepad() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }

  // If held() has changed, returns the controls that it has gained, which may be none.
  std::optional<engine::Controls> handle(const SDL_Event& event);
  engine::Controls held() const;
  // With the turn that the right stick has made since the last call. The time is on any clock.
  engine::Input take_input(double seconds);

 private:
  double tilt(SDL_GameControllerAxis axis) const;

  std::array<Sint16, SDL_CONTROLLER_AXIS_MAX> axes_{};
  std::array<bool, SDL_CONTROLLER_BUTTON_MAX> buttons_{};
  double last_seconds_ = 0;
};

}  // namespace host
