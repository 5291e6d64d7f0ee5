#include "host/play/keys.hpp"

#include <SDL2/SDL_mouse.h>
#include <fmt/core.h>

#include "gen/regs.hpp"

namespace host {
namespace {

namespace control = engine::control;

// One line of the help, and the keys that it tells of.
struct Group {
  const char* names;
  const char* meaning;
  std::vector<std::pair<SDL_Scancode, Key>> keys;
};

Key hold(engine::Controls controls) { return {.controls = controls}; }
Key press(regs::Field button) { return {.buttons = button.mask}; }
Key act(Action action) { return {.action = action}; }

std::vector<std::pair<SDL_Scancode, Key>> slot_keys() {
  std::vector<std::pair<SDL_Scancode, Key>> keys(control::kSlots);
  for (int slot = 0; slot < control::kSlots; ++slot) {
    keys[slot] = {static_cast<SDL_Scancode>(SDL_SCANCODE_1 + slot), hold(control::slot(slot))};
  }
  return keys;
}

const std::vector<Group>& groups() {
  static const std::vector<Group> table = {
      {"W A S D",
       "walk",
       {{SDL_SCANCODE_W, hold(control::kForward)},
        {SDL_SCANCODE_A, hold(control::kLeft)},
        {SDL_SCANCODE_S, hold(control::kBack)},
        {SDL_SCANCODE_D, hold(control::kRight)}}},
      {"Space, Shift",
       "jump or rise, crouch or sink",
       {{SDL_SCANCODE_SPACE, hold(control::kJump)},
        {SDL_SCANCODE_LSHIFT, hold(control::kSink)},
        {SDL_SCANCODE_RSHIFT, hold(control::kSink)}}},
      {"Ctrl",
       "run",
       {{SDL_SCANCODE_LCTRL, hold(control::kFast)}, {SDL_SCANCODE_RCTRL, hold(control::kFast)}}},
      {"Q, E",
       "dig, place; so do the mouse's buttons",
       {{SDL_SCANCODE_Q, hold(control::kDig)}, {SDL_SCANCODE_E, hold(control::kPlace)}}},
      {"1 to 9, wheel", "choose from the bar", slot_keys()},
      {"U", "use a lever, a button or a door", {{SDL_SCANCODE_U, hold(control::kUse)}}},
      {"Ctrl-Z, Ctrl-Y", "undo, redo", {}},
      {"O, 0",
       "pick the block aimed at, as the middle button does; the palette",
       {{SDL_SCANCODE_O, hold(control::kPick)}, {SDL_SCANCODE_0, hold(control::kPalette)}}},
      {"B, /",
       "mark a corner of the box; the page of all the tools",
       {{SDL_SCANCODE_B, hold(control::kMark)}, {SDL_SCANCODE_SLASH, hold(control::kTools)}}},
      {"[ ] \\ Delete",
       "fill the box, hollow it, replace the block aimed at in it, clear it",
       {{SDL_SCANCODE_LEFTBRACKET, hold(control::kFill)},
        {SDL_SCANCODE_RIGHTBRACKET, hold(control::kHollow)},
        {SDL_SCANCODE_BACKSLASH, hold(control::kReplace)},
        {SDL_SCANCODE_DELETE, hold(control::kClear)},
        {SDL_SCANCODE_BACKSPACE, hold(control::kClear)}}},
      {"C, V",
       "copy the box; preview a paste, and again to make it. Or drop a model's file here",
       {{SDL_SCANCODE_C, hold(control::kCopy)}, {SDL_SCANCODE_V, hold(control::kPaste)}}},
      {"R, Y",
       "turn the custom block or the paste; mirror the paste",
       {{SDL_SCANCODE_R, hold(control::kRotate)}, {SDL_SCANCODE_Y, hold(control::kMirror)}}},
      {", .",
       "paint texels with the held block; add the held design to a block",
       {{SDL_SCANCODE_COMMA, hold(control::kPaint)},
        {SDL_SCANCODE_PERIOD, hold(control::kDecorate)}}},
      {"F, G",
       "fly, or be a ghost; again to walk",
       {{SDL_SCANCODE_F, hold(control::kFly)}, {SDL_SCANCODE_G, hold(control::kGhost)}}},
      {"M, Tab",
       "the menu; Enter or E chooses, Q goes back",
       {{SDL_SCANCODE_M, hold(control::kMenu)},
        {SDL_SCANCODE_TAB, hold(control::kMenu)},
        {SDL_SCANCODE_RETURN, hold(control::kPlace)}}},
      {"Click, Esc",
       "look with the mouse; let it go, and close the menu, the paste or the box",
       {{SDL_SCANCODE_ESCAPE, {.controls = control::kClose, .action = Action::kReleaseMouse}}}},
      {"I J K L",
       "look with the keys",
       {{SDL_SCANCODE_I, hold(control::kLookUp)},
        {SDL_SCANCODE_J, hold(control::kTurnLeft)},
        {SDL_SCANCODE_K, hold(control::kLookDown)},
        {SDL_SCANCODE_L, hold(control::kTurnRight)}}},
      {"T, N",
       "a later time of day, carry a lamp",
       {{SDL_SCANCODE_T, act(Action::kLater)}, {SDL_SCANCODE_N, act(Action::kLamp)}}},
      {"Arrows",
       "the board's direction buttons",
       {{SDL_SCANCODE_UP, press(regs::system::kButtonsUp)},
        {SDL_SCANCODE_DOWN, press(regs::system::kButtonsDown)},
        {SDL_SCANCODE_LEFT, press(regs::system::kButtonsLeft)},
        {SDL_SCANCODE_RIGHT, press(regs::system::kButtonsRight)}}},
      {"Z, X, P",
       "its fire 1, fire 2 and power buttons",
       {{SDL_SCANCODE_Z, press(regs::system::kButtonsFire1)},
        {SDL_SCANCODE_X, press(regs::system::kButtonsFire2)},
        {SDL_SCANCODE_P, press(regs::system::kButtonsPower)}}},
      {"P + Z + arrows", "on the board, up uses, down picks, left undoes and right redoes", {}},
      {"P + X + arrows", "up marks, down opens all the tools, left decorates and right paints", {}},
      {"F1, H",
       "this help",
       {{SDL_SCANCODE_F1, act(Action::kHelp)}, {SDL_SCANCODE_H, act(Action::kHelp)}}},
      {"F2",
       "the debugger, which those buttons work",
       {{SDL_SCANCODE_F2, act(Action::kRegisters)}}},
      {"F3", "the status line", {{SDL_SCANCODE_F3, act(Action::kStatusLine)}}},
      {"F4", "half or native resolution", {{SDL_SCANCODE_F4, act(Action::kResolution)}}},
      {"F5", "the fast model or the RTL", {{SDL_SCANCODE_F5, act(Action::kSwitchModel)}}},
      {"F6", "pause every clock, or go on", {{SDL_SCANCODE_F6, act(Action::kPause)}}},
      {"F7, F8",
       "run N CPU clocks, change N",
       {{SDL_SCANCODE_F7, act(Action::kRunCycles)}, {SDL_SCANCODE_F8, act(Action::kChangeCycles)}}},
      {"F10, F11, F12",
       "quit, full screen, save a screenshot",
       {{SDL_SCANCODE_F10, act(Action::kQuit)},
        {SDL_SCANCODE_F11, act(Action::kFullScreen)},
        {SDL_SCANCODE_F12, act(Action::kScreenshot)}}},
  };
  return table;
}

// Undo and redo go by their letters, as in every program, if the layout has Latin ones.
Key key_for(const SDL_Keysym& key) {
  const bool is_ascii = key.sym > 0 && key.sym < 128;
  const auto is = [&](SDL_Keycode letter, SDL_Scancode place) {
    return (key.mod & KMOD_CTRL) != 0 && (is_ascii ? key.sym == letter : key.scancode == place);
  };
  if (is(SDLK_y, SDL_SCANCODE_Y)) return hold(control::kRedo);
  if (!is(SDLK_z, SDL_SCANCODE_Z)) return key_at(key.scancode);
  return hold((key.mod & KMOD_SHIFT) != 0 ? control::kRedo : control::kUndo);
}

}  // namespace

Key key_at(SDL_Scancode code) {
  for (const Group& group : groups()) {
    for (const auto& [candidate, key] : group.keys) {
      if (candidate == code) return key;
    }
  }
  return {};
}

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
  for (const auto& [code, key] : down_) {
    all.controls |= key.controls;
    all.buttons |= key.buttons;
  }
  return all;
}

std::vector<std::string> help_lines() {
  std::vector<std::string> lines;
  for (const Group& group : groups()) {
    lines.push_back(fmt::format("{:<16}{}", group.names, group.meaning));
  }
  return lines;
}

}  // namespace host
