// A cell shows a glyph if the pixels of one palette colour have exactly that glyph's shape. The
// font's compiler makes this unambiguous: no palette colour is one that a picture can hold, and no
// glyph is the same as another, or as the background round another.
#include "sim/model/display/screen_text.hpp"

#include <cstdint>
#include <unordered_map>

#include "gen/font.hpp"
#include "gen/palette.hpp"

namespace sim::display {
namespace {

using Shape = std::uint64_t;  // laid out as in font::kGlyphs

std::unordered_map<Shape, char> characters_by_shape() {
  std::unordered_map<Shape, char> characters;
  for (std::size_t code = 0; code < font::kGlyphs.size(); ++code) {
    if (font::kGlyphs[code] != 0) characters[font::kGlyphs[code]] = font::kAscii[code];
  }
  return characters;
}

Shape shape_of(Frame::Pixel colour, const Frame& frame, unsigned column, unsigned row) {
  Shape shape = 0;
  for (unsigned y = 0; y < font::kSize; ++y) {
    for (unsigned x = 0; x < font::kSize; ++x) {
      const bool same = frame.at(column * font::kSize + x, row * font::kSize + y) == colour;
      shape |= static_cast<Shape>(same) << (y * font::kSize + x);
    }
  }
  return shape;
}

char character_at(const Frame& frame, unsigned column, unsigned row) {
  static const auto kCharacters = characters_by_shape();
  for (const Frame::Pixel colour : palette::kRgb) {
    const auto found = kCharacters.find(shape_of(colour, frame, column, row));
    if (found != kCharacters.end()) return found->second;
  }
  return ' ';
}

}  // namespace

std::string screen_text(const Frame& frame) {
  std::string text;
  for (unsigned row = 0; row < regs::kTextRows; ++row) {
    for (unsigned column = 0; column < regs::kTextColumns; ++column) {
      text += character_at(frame, column, row);
    }
    text += '\n';
  }
  return text;
}

}  // namespace sim::display
