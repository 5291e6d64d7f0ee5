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

  // If the controls have changed, returns those that have been pressed, which may be none.
  std::optional<engine::Controls> handle(const SDL_Event& event);
  engine::Controls held() const;
  // With the turn that the right stick has made since the last call. The time is on any clock.
  engine::Input take_input(double seconds);

 private:
  double tilt(SDL_GameControllerAxis axis) const;
  void note(engine::Controls& held, bool down, engine::Controls plain, engine::Controls shifted);
  void move_axis(SDL_GameControllerAxis axis, Sint16 value);
  // Returns a control that it taps.
  engine::Controls change_button(SDL_GameControllerButton button, bool down);

  std::array<Sint16, SDL_CONTROLLER_AXIS_MAX> axes_{};
  // What each holds, which is settled when it goes down.
  std::array<engine::Controls, SDL_CONTROLLER_BUTTON_MAX> buttons_{};
  std::array<engine::Controls, 2> triggers_{};
  // The right stick, pressed in, shifts the others to the tools. Alone it uses, when it is let go.
  bool shifting_ = false;
  bool has_shifted_ = false;
  double last_seconds_ = 0;
};

}  // namespace host
