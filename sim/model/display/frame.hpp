// One refresh of the display, as a viewer sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "gen/regs.hpp"

namespace sim {

struct Frame {
  using Pixel = std::uint32_t;  // 0x00RRGGBB
  static constexpr unsigned kWidth = regs::kScreenWidth;
  static constexpr unsigned kHeight = regs::kScreenHeight;

  // Row after row from the top left, with no gaps.
  std::vector<Pixel> pixels = std::vector<Pixel>(std::size_t{kWidth} * kHeight);

  Pixel& at(unsigned x, unsigned y) { return pixels[std::size_t{y} * kWidth + x]; }
  const Pixel& at(unsigned x, unsigned y) const { return pixels[std::size_t{y} * kWidth + x]; }

  bool operator==(const Frame&) const = default;
};

// How the display widens a picture's pixel: each channel's top bits fill its missing low ones.
constexpr Frame::Pixel from_rgb565(std::uint16_t pixel) {
  const std::uint32_t bits = pixel;
  const std::uint32_t red_blue = (bits & 0xF800) << 8 | (bits & 0x001F) << 3;
  const std::uint32_t green = (bits & 0x07E0) << 5;
  return red_blue | (red_blue >> 5 & 0x070007) | green | (green >> 6 & 0x000300);
}

}  // namespace sim
