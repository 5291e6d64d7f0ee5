// The moving boxes, which the firmware lists as the screen sees them (docs/design/effects.md).
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/model/raycast/settings.hpp"
#include "sim/model/raycast/window.hpp"

namespace sim::raycast::inline PACKETS {

// The 4 x 4 Bayer matrix, 0 to 15.
INLINED Vector dither_threshold(const Vector& x, const Vector& y) {
  const Vector diagonal = x ^ y;
  return (diagonal & 1) << 3 | (y & 1) << 2 | (diagonal & 2) | (y >> 1 & 1);
}

// The last box of the list that covers each pixel.
struct BoxPixels {
  Vector nearness;  // `distance` over the depth of its surface, Q4.14; 0 where there is no box
  Vector distance;  // of the box, in blocks, Q8.8
  Vector colour;    // RGB565
  Vector gain;      // from its texture, Q1.8

  // Whether the box is nearer than a point this far along the ray, Q11.7.
  INLINED Mask hides(const Vector& along_ray, const Vector& scale) const {
    const Vector depth = at_most(along_ray, 0x7FFF) * scale >> 11;
    return less(distance, product(depth, nearness, 14));
  }
};

// As it lies in memory.
struct Box {
  struct Slab {
    std::uint32_t rate;  // at the top-left pixel
    std::int16_t rate_right, rate_down;
    std::uint32_t near, far;
  };
  std::uint32_t columns, rows;
  std::uint16_t distance;
  std::array<std::uint16_t, 3> colours;
  std::array<Slab, 3> slabs;
};
static_assert(sizeof(Box) == 64);

std::vector<Box> read_boxes(const Settings& settings, const Window& window);

// `x` and `y` are those of a packet, row by row.
void draw_boxes(const Settings& settings, std::span<const Box> boxes, const Vector& x,
                const Vector& y, BoxPixels& pixels, FrameCounts& counts);

}  // namespace sim::raycast::inline PACKETS
