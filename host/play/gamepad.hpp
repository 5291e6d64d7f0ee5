// Any gamepad that SDL knows, plugged in at any time, as the game's controls.
#pragma once

#include <SDL2/SDL.h>

#include <optional>

#include "engine/input/pad.hpp"
#include "engine/protocol/messages.hpp"

namespace host {

class Gamepad {
 public:
  // If SDL cannot look for gamepads, there are none.
  Gamepad() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }
  Gamepad(const Gamepad&) = delete;
  Gamepad& operator=(const Gamepad&) = delete;
  ~Gamepad() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }

  // If the controls have changed, returns those that have been pressed, which may be none.
  std::optional<engine::Controls> handle(const SDL_Event& event);
  engine::Controls held() const { return controls_.held().controls; }
  // With the turn that the right stick has made since the last call. The time is on any clock.
  engine::Input take_input(double seconds);

 private:
  engine::PadState state_;
  engine::PadControls controls_;
  double last_seconds_ = 0;
};

}  // namespace host
