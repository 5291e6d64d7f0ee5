// What a keyboard and a mouse do, in the window and on a board alike.
#pragma once

#include <cstdint>

#include "engine/base/camera.hpp"

namespace engine {

inline constexpr Angle kTurnPerMouseCount = degrees(1) / 8;

// Keys go by their place, so W A S D is the same shape in every layout. These numbers are the
// usages of USB's keyboard page, which SDL's scan codes are too.
namespace key {
constexpr unsigned letter(char capital) { return 0x04 + (capital - 'A'); }
inline constexpr unsigned kOne = 0x1E, kZero = 0x27, kEnter = 0x28, kEscape = 0x29,
                          kBackspace = 0x2A, kTab = 0x2B, kSpace = 0x2C, kLeftBracket = 0x2F,
                          kRightBracket = 0x30, kBackslash = 0x31, kHash = 0x32, kComma = 0x36,
                          kFullStop = 0x37, kSlash = 0x38, kDelete = 0x4C, kRight = 0x4F,
                          kLeft = 0x50, kDown = 0x51, kUp = 0x52, kLeftControl = 0xE0,
                          kLeftShift = 0xE1, kRightControl = 0xE4, kRightShift = 0xE5;
// The mouse's left, right and middle buttons stand for these.
inline constexpr unsigned kOfMouseButtons[] = {letter('Q'), letter('E'), letter('O')};
}  // namespace key

// What is held with a key: the game's controls, or the board's buttons as in system.buttons.
struct Held {
  Controls controls = 0;
  std::uint32_t buttons = 0;

  Held& operator|=(const Held& other) {
    controls |= other.controls;
    buttons |= other.buttons;
    return *this;
  }
};

Held meaning_of_key(unsigned usage);
// The same for a key that goes down while Ctrl is held.
Held meaning_with_control(unsigned usage, bool shifted);

}  // namespace engine
