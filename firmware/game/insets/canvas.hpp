// A picture that the raycaster has finished, for the CPU to draw on. Places and sizes are in the
// screen's pixels at either resolution, and colours in RGB565. Nothing is clipped.
#pragma once

#include <cstdint>

#include "gen/regs.hpp"

namespace game {

struct Point {
  int x, y;
};

class Canvas {
 public:
  Canvas(std::uint16_t* pixels, bool native) : pixels_(pixels), shift_(native ? 0 : 1) {}

  bool native() const { return shift_ == 0; }

  // These two go by whole words, so `corner.x` and the width are multiples of 4.
  void fill(Point corner, int width, int height, std::uint16_t colour) const;
  // `pixels` is a square at the canvas's own resolution.
  void copy(Point corner, int side, const std::uint16_t* pixels) const;

  // Light and dark dashes, which show on any background. Returns how many pixels that took.
  int dashed_line(Point from, Point to, std::uint16_t colour) const;
  // Two pixels thick, just inside the square.
  void frame(Point corner, int side, std::uint16_t colour) const;

 private:
  using Word [[gnu::may_alias]] = std::uint32_t;

  int stride() const { return regs::kScreenWidth >> shift_; }
  std::uint16_t* pixel_at(Point at) const {
    return pixels_ + (at.y >> shift_) * stride() + (at.x >> shift_);
  }

  std::uint16_t* pixels_;
  int shift_;
};

}  // namespace game
