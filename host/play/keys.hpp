// What each key does in the window, and its help.
#pragma once

#include <SDL2/SDL_events.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/input/keys.hpp"

namespace host {

enum class Action : std::uint8_t {
  kNone,
  kHelp,
  kRegisters,
  kStatusLine,
  kResolution,
  kLater,
  kLamp,
  kSwitchModel,
  kPause,
  kRunCycles,
  kChangeCycles,
  kScreenshot,
  kFullScreen,
  kReleaseMouse,
  kQuit,
};

struct Key : engine::Held {
  Action action = Action::kNone;  // done when it goes down
};

// The keys and the mouse's buttons that are down. What each does is settled when it goes down.
class Keyboard {
 public:
  // Each returns what has been pressed, if anything.
  Key handle(const SDL_KeyboardEvent& event);
  // The first click only takes hold of the mouse. After that its buttons stand for keys.
  Key handle(const SDL_MouseButtonEvent& event);
  // With no action.
  Key held() const;

 private:
  std::map<SDL_Scancode, Key> down_;
};

std::vector<std::string> help_lines();

}  // namespace host
