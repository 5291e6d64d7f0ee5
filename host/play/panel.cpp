#include "host/play/panel.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "gen/font.hpp"
#include "host/support/printable.hpp"

namespace host {
namespace {

using sim::Frame;

constexpr unsigned kGlyph = font::kSize;
constexpr unsigned kLineHeight = kGlyph + 6;
constexpr unsigned kMargin = kGlyph;
constexpr std::size_t kMostColumns = (Frame::kWidth - 2 * kMargin) / kGlyph;
constexpr std::size_t kMostLines = (Frame::kHeight - 4 * kMargin) / kLineHeight;
// The bar is there, and what the tools have to say.
constexpr unsigned kFootOfScreen = 8 * kGlyph;
constexpr Frame::Pixel kInk = 0xFFFFFF;

void darken(Frame& frame, unsigned left, unsigned top, unsigned width, unsigned height) {
  for (unsigned y = top; y < top + height; ++y) {
    for (Frame::Pixel& pixel : std::span(&frame.at(left, y), width)) pixel = pixel >> 2 & 0x3F3F3F;
  }
}

void draw_line(Frame& frame, unsigned left, unsigned top, std::string_view line) {
  for (const char character : line) {
    const std::uint64_t glyph = font::kGlyphs[static_cast<unsigned char>(character)];
    for (unsigned bit = 0; bit < kGlyph * kGlyph; ++bit) {
      if ((glyph >> bit & 1) != 0) frame.at(left + bit % kGlyph, top + bit / kGlyph) = kInk;
    }
    left += kGlyph;
  }
}

// The font has only ASCII's letters. Lines are broken between words where that is possible.
std::vector<std::string> fitted(std::span<const std::string> text) {
  std::vector<std::string> lines;
  for (const std::string& given : text) {
    std::string rest = printable(given);
    std::ranges::replace_if(rest, [](unsigned char c) { return c > '~'; }, '?');
    while (rest.size() > kMostColumns) {
      const std::size_t space = rest.rfind(' ', kMostColumns);
      lines.push_back(rest.substr(0, std::min(space, kMostColumns)));
      rest.erase(0, space == std::string::npos ? kMostColumns : space + 1);
    }
    lines.push_back(rest);
  }
  if (lines.size() > kMostLines) lines.erase(lines.begin(), lines.end() - kMostLines);
  return lines;
}

}  // namespace

void draw_panel(Frame& frame, std::span<const std::string> text, Place place) {
  if (text.empty()) return;
  const std::vector<std::string> lines = fitted(text);
  const std::size_t columns = std::ranges::max_element(lines, {}, &std::string::size)->size();
  const unsigned width = columns * kGlyph + 2 * kMargin;
  const unsigned height = (lines.size() - 1) * kLineHeight + kGlyph + 2 * kMargin;
  const unsigned left = (Frame::kWidth - width) / 2;
  const unsigned spare = Frame::kHeight - height;
  unsigned top = place == Place::kMiddle ? spare / 2 : spare - std::min(spare, kFootOfScreen);

  darken(frame, left, top, width, height);
  for (const std::string_view line : lines) {
    draw_line(frame, left + kMargin, top + kMargin, line);
    top += kLineHeight;
  }
}

}  // namespace host
