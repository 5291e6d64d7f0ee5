#include "host/play/panel.hpp"

#include <algorithm>
#include <string_view>

#include "gen/font.hpp"

namespace host {
namespace {

using sim::Frame;

constexpr unsigned kGlyph = font::kSize;
constexpr unsigned kLineHeight = kGlyph + 6;
constexpr unsigned kMargin = kGlyph;
constexpr std::size_t kMostColumns = (Frame::kWidth - 2 * kMargin) / kGlyph;
constexpr std::size_t kMostLines = (Frame::kHeight - 4 * kMargin) / kLineHeight;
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

}  // namespace

void draw_panel(Frame& frame, std::span<const std::string> lines, Place place) {
  if (lines.empty()) return;
  lines = lines.first(std::min(lines.size(), kMostLines));
  const std::size_t columns =
      std::min(std::ranges::max_element(lines, {}, &std::string::size)->size(), kMostColumns);
  const unsigned width = columns * kGlyph + 2 * kMargin;
  const unsigned height = (lines.size() - 1) * kLineHeight + kGlyph + 2 * kMargin;
  const unsigned left = (Frame::kWidth - width) / 2;
  const unsigned spare = Frame::kHeight - height;
  unsigned top = place == Place::kMiddle ? spare / 2 : spare - 2 * kMargin;

  darken(frame, left, top, width, height);
  for (const std::string_view line : lines) {
    draw_line(frame, left + kMargin, top + kMargin, line.substr(0, columns));
    top += kLineHeight;
  }
}

}  // namespace host
