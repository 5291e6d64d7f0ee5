// Which chunks a ring is to hold, and in what order it is to get them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "engine/base/camera.hpp"
#include "engine/render/window.hpp"

namespace engine {

// An upright cylinder of chunks, cut to the ring's size.
struct Extent {
  // One layer of chunks stays absent on each axis, which leaves this many each side of the eye's.
  static constexpr int kReach = Window::kSide / 2 - 1;
  static constexpr int kVerticalReach = Window::kLayers / 2 - 1;

  Int3 centre;
  int radius_squared = 0;  // in chunks; 0 holds nothing
  int lowest = 0;
  int highest = -1;

  // In blocks. No layers are spent on what is above both the eye and the `sky`.
  static Extent round(Int3 eye, int view, int sky, int ring);
  // One that round() made as large as a ring can be, moved off the eye to hold more of these
  // chunks. It stays as it is if they are too wide for it, or too far away.
  Extent leaning_to(Int3 first, Int3 last) const;

  friend bool operator==(const Extent&, const Extent&) = default;
  bool holds_column(int x, int z) const {
    const int across = std::abs(x - centre.x), along = std::abs(z - centre.z);
    if (across > kReach || along > kReach) return false;
    // The eye may be anywhere in its chunk, so only the chunks in between count as distance.
    const int gap_x = std::max(across - 1, 0), gap_z = std::max(along - 1, 0);
    return gap_x * gap_x + gap_z * gap_z < radius_squared;
  }
  bool holds(Int3 at) const {
    return at.y >= lowest && at.y <= highest && holds_column(at.x, at.z);
  }
  // Whether it is as wide, and at most one chunk away.
  bool is_beside(const Extent& other) const;
  // A layer_bit() for each layer of the window that both extents use for the same chunks.
  unsigned layers_shared_with(const Extent& other) const;
};

constexpr int place_in_ring(int x, int z) {
  return (z & (Window::kSide - 1)) * Window::kSide + (x & (Window::kSide - 1));
}
constexpr unsigned layer_bit(int y) { return 1U << (y & (Window::kLayers - 1)); }

// A column's place from the eye's, and how long it can wait.
struct Priority {
  int x, z, rank;
};

// The nearest of eight compass points.
constexpr unsigned heading_of(Angle yaw) {
  return (static_cast<std::uint32_t>(yaw) + (1U << 28)) >> 29;
}

// Every column of a ring, the most urgent first. The rank is the square of the distance, and three
// times that for a column that is out of sight.
inline constexpr unsigned kColumnsInOrder = (2 * Extent::kReach + 1) * (2 * Extent::kReach + 1);
Priority load_order(unsigned heading, unsigned place);

}  // namespace engine
