#include "engine/render/box_outline.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kSlopeBits = 13, kPixelBits = 4;
static_assert(BoxOutline::kPixel == 1 << kPixelBits);

}  // namespace

BoxOutline::BoxOutline(const std::array<Point, 8>& corners) {
  Edge* edge = edges_.data();
  for (unsigned from = 0; from < corners.size(); ++from) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((from & bit) != 0) continue;
      const auto [top, bottom] =
          std::ranges::minmax(corners[from], corners[from | bit], {}, &Point::y);
      *edge++ = {top, bottom.y, ((bottom.x - top.x) << kSlopeBits) / std::max(bottom.y - top.y, 1)};
    }
  }
}

int BoxOutline::Edge::x_at(int y) const { return top.x + ((y - top.y) * slope >> kSlopeBits); }

// A pixel's ray is in its middle.
BoxOutline::Lines BoxOutline::columns_in(Lines rows) const {
  const int top = rows.first * kPixel - kPixel / 2, bottom = rows.last * kPixel + 3 * kPixel / 2;
  int left = kFarthest, right = -kFarthest;
  for (const Edge& edge : edges_) {
    if (edge.bottom < top || edge.top.y > bottom) continue;
    for (const int y : {std::max(top, edge.top.y), std::min(bottom, edge.bottom)}) {
      left = std::min(left, edge.x_at(y));
      right = std::max(right, edge.x_at(y));
    }
  }
  return {(left - kPixel / 2) >> kPixelBits, (right + kPixel / 2) >> kPixelBits};
}

}  // namespace engine
