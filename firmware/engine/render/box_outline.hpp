// What a box covers of the picture, row by row.
#pragma once

#include <array>

namespace engine {

class BoxOutline {
 public:
  static constexpr int kPixel = 16, kFarthest = 1 << 16;

  // In 1 / kPixel of a pixel, up to kFarthest either way.
  struct Point {
    int x, y;
  };
  // Both are included.
  struct Lines {
    int first, last;
  };

  // Two corners share an edge if their numbers differ in one bit.
  explicit BoxOutline(const std::array<Point, 8>& corners);

  // The columns whose rays come within a pixel of it in those rows. That allows for the rounding in
  // the raycaster. If there are none, the first is past the last.
  Lines columns_in(Lines rows) const;

 private:
  struct Edge {
    Point top;
    int bottom, slope;

    int x_at(int y) const;
  };

  std::array<Edge, 12> edges_;
};

}  // namespace engine
