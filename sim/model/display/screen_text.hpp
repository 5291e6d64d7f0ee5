// Reads the characters on a frame from its pixels alone.
#pragma once

#include <string>

#include "sim/model/display/frame.hpp"

namespace sim::display {

// 60 lines of exactly 100 ASCII characters, each ending in '\n'. A cell that shows no glyph is a
// space; a box or bar glyph becomes the stand-in that the font gives it, such as '+' or '#'.
std::string screen_text(const Frame& frame);

}  // namespace sim::display
