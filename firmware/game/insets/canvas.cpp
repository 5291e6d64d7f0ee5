#include "game/insets/canvas.hpp"

#include <algorithm>
#include <cstdlib>

namespace game {

void Canvas::fill(Point corner, int width, int height, std::uint16_t colour) const {
  auto* row = reinterpret_cast<Word*>(pixel_at(corner));
  for (int y = 0; y < height >> shift_; ++y, row += stride() / 2) {
    for (int x = 0; x < width / 2 >> shift_; ++x) row[x] = colour * 0x1'0001U;
  }
}

void Canvas::copy(Point corner, int side, const std::uint16_t* pixels) const {
  auto* row = reinterpret_cast<Word*>(pixel_at(corner));
  const auto* from = reinterpret_cast<const Word*>(pixels);
  const int words = side / 2 >> shift_;
  for (int y = 0; y < side >> shift_; ++y, row += stride() / 2, from += words) {
#pragma GCC unroll 8
    for (int x = 0; x < words; ++x) row[x] = from[x];
  }
}

int Canvas::dashed_line(Point from, Point to, std::uint16_t colour) const {
  constexpr int kOne = 1 << 16;
  const int steps = (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) >> shift_) + 1;
  const Point step{(to.x - from.x) * kOne / steps, (to.y - from.y) * kOne / steps};
  Point at{from.x * kOne + kOne / 2, from.y * kOne + kOne / 2};
  for (int n = 0; n < steps; ++n, at = {at.x + step.x, at.y + step.y}) {
    *pixel_at({at.x >> 16, at.y >> 16}) = (n << shift_) % 16 < 12 ? colour : 0;
  }
  return steps;
}

void Canvas::frame(Point corner, int side, std::uint16_t colour) const {
  const int length = side >> shift_, thickness = 2 >> shift_;
  std::uint16_t* const first = pixel_at(corner);
  for (int inset = 0; inset < thickness; ++inset) {
    for (const int edge : {inset, length - 1 - inset}) {
      for (int along = 0; along < length; ++along) {
        first[edge * stride() + along] = first[along * stride() + edge] = colour;
      }
    }
  }
}

}  // namespace game
