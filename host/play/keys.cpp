#include "host/play/keys.hpp"

#include <SDL2/SDL_mouse.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace host {
namespace {

// The keys, and what they do.
constexpr auto kHelpLines = std::to_array<std::pair<const char*, const char*>>({
    {"W A S D", "walk"},
    {"Space, Shift", "jump or rise, crouch or sink"},
    {"Ctrl", "run"},
    {"Q, E", "dig, place; so do the mouse's buttons"},
    {"1 to 9, wheel", "choose from the bar"},
    {"U", "use a lever, a button or a door"},
    {"Ctrl-Z, Ctrl-Y", "undo, redo"},
    {"O, 0", "pick the block aimed at, as the middle button does; the palette"},
    {"B, /", "mark a corner of the box; the page of all the tools"},
    {"[ ] \\ Delete", "fill the box, hollow it, replace the block aimed at in it, clear it"},
    {"C, V", "copy the box; preview a paste, and again to make it. Or drop a model's file here"},
    {"R, Y", "turn the custom block or the paste; mirror the paste"},
    {", .", "paint texels with the held block; add the held design to a block"},
    {"F, G", "fly, or be a ghost; again to walk"},
    {"M, Tab", "the menu; Enter or E chooses, Q goes back"},
    {"Click, Esc", "look with the mouse; let it go, and close the menu, the paste or the box"},
    {"I J K L", "look with the keys"},
    {"T, N", "a later time of day, carry a lamp"},
    {"Arrows", "the board's direction buttons"},
    {"Z, X, P", "its fire 1, fire 2 and power buttons"},
    {"P + Z + arrows", "on the board, up uses, down picks, left undoes and right redoes"},
    {"P + X + arrows", "up marks, down opens all the tools, left decorates and right paints"},
    {"F1, H", "this help"},
    {"F2", "the debugger, which those buttons work"},
    {"F3", "the status line"},
    {"F4", "half or native resolution"},
    {"F5", "the fast model or the RTL"},
    {"F6", "pause every clock, or go on"},
    {"F7, F8", "run N CPU clocks, change N"},
    {"F10, F11, F12", "quit, full screen, save a screenshot"},
});

// The window's own. engine/input/keys.cpp has those of the game.
constexpr auto kActions = std::to_array<std::pair<SDL_Scancode, Action>>({
    {SDL_SCANCODE_T, Action::kLater},
    {SDL_SCANCODE_N, Action::kLamp},
    {SDL_SCANCODE_F1, Action::kHelp},
    {SDL_SCANCODE_H, Action::kHelp},
    {SDL_SCANCODE_F2, Action::kRegisters},
    {SDL_SCANCODE_F3, Action::kStatusLine},
    {SDL_SCANCODE_F4, Action::kResolution},
    {SDL_SCANCODE_F5, Action::kSwitchModel},
    {SDL_SCANCODE_F6, Action::kPause},
    {SDL_SCANCODE_F7, Action::kRunCycles},
    {SDL_SCANCODE_F8, Action::kChangeCycles},
    {SDL_SCANCODE_F10, Action::kQuit},
    {SDL_SCANCODE_F11, Action::kFullScreen},
    {SDL_SCANCODE_F12, Action::kScreenshot},
    {SDL_SCANCODE_ESCAPE, Action::kReleaseMouse},
});

// Undo and redo go by their letters, as in every program, if the layout has Latin ones.
Key key_for(const SDL_Keysym& key) {
  const bool is_ascii = key.sym > 0 && key.sym < 128;
  const auto is = [&](SDL_Keycode letter, SDL_Scancode place) {
    return (key.mod & KMOD_CTRL) != 0 && (is_ascii ? key.sym == letter : key.scancode == place);
  };
  const bool shifted = (key.mod & KMOD_SHIFT) != 0;
  if (is(SDLK_y, SDL_SCANCODE_Y)) return {engine::meaning_with_control(SDL_SCANCODE_Y, shifted)};
  if (is(SDLK_z, SDL_SCANCODE_Z)) return {engine::meaning_with_control(SDL_SCANCODE_Z, shifted)};
  const auto* const own =
      std::ranges::find(kActions, key.scancode, &std::pair<SDL_Scancode, Action>::first);
  return {engine::meaning_of_key(key.scancode),
          own != kActions.end() ? own->second : Action::kNone};
}

}  // namespace

// SDL lets go of every key when the window loses the focus, so none can stick.
Key Keyboard::handle(const SDL_KeyboardEvent& event) {
  if (event.repeat != 0) return {};
  if (event.type == SDL_KEYDOWN) return down_[event.keysym.scancode] = key_for(event.keysym);
  down_.erase(event.keysym.scancode);
  return {};
}

Key Keyboard::handle(const SDL_MouseButtonEvent& event) {
  const bool down = event.type == SDL_MOUSEBUTTONDOWN;
  if (down && SDL_GetRelativeMouseMode() == SDL_FALSE) {
    SDL_SetRelativeMouseMode(SDL_TRUE);
    return {};
  }
  SDL_KeyboardEvent key{};
  key.type = down ? SDL_KEYDOWN : SDL_KEYUP;
  switch (event.button) {
    case SDL_BUTTON_LEFT: key.keysym.scancode = SDL_SCANCODE_Q; break;
    case SDL_BUTTON_MIDDLE: key.keysym.scancode = SDL_SCANCODE_O; break;
    case SDL_BUTTON_RIGHT: key.keysym.scancode = SDL_SCANCODE_E; break;
    default: break;
  }
  return handle(key);
}

Key Keyboard::held() const {
  Key all;
  for (const auto& [code, key] : down_) all |= key;
  return all;
}

std::vector<std::string> help_lines() {
  std::vector<std::string> lines;
  lines.reserve(kHelpLines.size());
  for (const auto& [names, meaning] : kHelpLines)
    lines.push_back(fmt::format("{:<16}{}", names, meaning));
  return lines;
}

}  // namespace host
