#include "host/volume/export/watertight.hpp"

#include <algorithm>
#include <bit>

namespace volume {
namespace {

static_assert(kBridgeSteps % 2 == 0, "the middle of every face is a whole number of steps");

// The eight texels round a point. Bit n is set if octant n is filled, and bits 0, 1 and 2 of n say
// whether that is on the greater side in x, y and z.
struct Octants {
  unsigned filled = 0;

  bool has(unsigned octant) const { return (filled >> octant & 1) != 0; }
  // The four on one side along an axis, as if they were on its lesser side.
  unsigned half(int axis, bool greater) const {
    constexpr std::array<unsigned, 3> kLesser{0x55, 0x33, 0x0F};
    return filled >> (greater ? 1 << axis : 0) & kLesser[axis];
  }
  // Whether the edge that leaves the point that way has two filled, on a diagonal.
  bool pinches_edge(int axis, bool greater) const {
    const unsigned u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3, four = half(axis, greater);
    return four == (1U | 1U << (u + v)) || four == (1U << u | 1U << v);
  }
  // Whether an edge begins or ends to be pinched here, or just the point is.
  bool pinches_corner() const {
    bool pinched = false;
    for (int axis = 0; axis < 3; ++axis) {
      if (half(axis, false) == half(axis, true)) return false;
      pinched = pinched || pinches_edge(axis, false) || pinches_edge(axis, true);
    }
    const unsigned few = std::popcount(filled) > 4 ? ~filled & 0xFF : filled;
    return pinched || few == 0x81 || few == 0x42 || few == 0x24 || few == 0x18;
  }
};

// It fills boxes of air that never overlap, so the sum of their faces and the old ones is the new
// surface: a small cube round each pinched corner, and a bar from one cube to the next.
class Bridger {
 public:
  Bridger(Faces& faces, const Volume& volume, const Box& bounds)
      : faces_(faces), volume_(volume), corner_(bounds.low), shapes_(volume.job().legend) {}

  std::size_t bridge() {
    const std::vector<Steps> corners = faces_.corners();
    for (const Steps& corner : corners) {
      for (int axis = 0; axis < 3; ++axis) {
        least_[axis] = std::min(least_[axis], corner[axis]);
        greatest_[axis] = std::max(greatest_[axis], corner[axis]);
      }
    }
    std::size_t count = 0;
    for (const Steps& corner : corners) {
      const Octants octants = octants_at(corner);
      if (!octants.pinches_corner()) continue;
      ++count;
      for (unsigned octant = 0; octant < 8; ++octant) {
        if (!octants.has(octant)) fill(corner, octant, corner);
      }
      for (int axis = 0; axis < 3; ++axis) {
        if (octants.pinches_edge(axis, true)) add_bar(corner, octants, axis);
      }
    }
    if (count != 0) faces_.merge();
    return count;
  }

 private:
  Octants octants_at(const Steps& point) {
    Octants octants;
    for (int octant = 0; octant < 8; ++octant) {
      const auto texel = [&](int axis) {
        return point[axis] / kStepsInTexel - 1 + (octant >> axis & 1);
      };
      const int x = texel(0), y = texel(1), z = texel(2);
      const Cell cell = volume_.get(corner_ + Int3{x >> 3, y >> 3, z >> 3});
      if (shapes_.texel(shapes_.number_of(cell), {x & 7, y & 7, z & 7}) != kAir) {
        octants.filled |= 1U << octant;
      }
    }
    return octants;
  }

  void add_bar(Steps from, const Octants& octants, int axis) {
    Steps to = from;
    do {
      to[axis] += kStepsInTexel;
    } while (octants_at(to).half(axis, true) == octants.half(axis, true));
    from[axis] += kBridgeSteps;
    to[axis] -= 2 * kBridgeSteps;
    for (unsigned octant = 0; octant < 8; ++octant) {
      if ((octant >> axis & 1) != 0 && !octants.has(octant)) fill(from, octant, to);
    }
  }

  // What the small cube in a point's octant sweeps, from one point to another. Nothing sticks out
  // of the model's box, so it still stands flat.
  void fill(Steps low, unsigned octant, Steps high) {
    for (int axis = 0; axis < 3; ++axis) {
      if ((octant >> axis & 1) != 0) {
        high[axis] += kBridgeSteps;
      } else {
        low[axis] -= kBridgeSteps;
      }
      if (low[axis] < least_[axis] || high[axis] > greatest_[axis]) return;
    }
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3, v = (axis + 2) % 3;
      faces_.add({0, axis, low[axis]}, {low[u], low[v], high[u], high[v], -1});
      faces_.add({0, axis, high[axis]}, {low[u], low[v], high[u], high[v], 1});
    }
  }

  Faces& faces_;
  const Volume& volume_;
  Int3 corner_;
  CellShapes shapes_;
  Steps least_{INT32_MAX, INT32_MAX, INT32_MAX};
  Steps greatest_{};
};

// Finds the corners that lie along an edge.
class CornerLines {
 public:
  explicit CornerLines(const Faces& faces) {
    const std::vector<Steps> corners = faces.corners();
    for (int axis = 0; axis < 3; ++axis) {
      lines_[axis].reserve(corners.size());
      for (const Steps& corner : corners) lines_[axis].push_back(with_last(axis, corner));
      std::ranges::sort(lines_[axis]);
    }
  }

  // In order, with `from` but without `to`. Both are corners.
  void append(Steps from, const Steps& to, std::vector<Steps>& outline) const {
    const int axis = from[0] != to[0] ? 0 : from[1] != to[1] ? 1 : 2;
    const int onwards = from[axis] < to[axis] ? 1 : -1;
    for (auto next = std::ranges::lower_bound(lines_[axis], with_last(axis, from));
         (*next)[2] != to[axis]; next += onwards) {
      from[axis] = (*next)[2];
      outline.push_back(from);
    }
  }

 private:
  static Steps with_last(int axis, const Steps& point) {
    return {point[(axis + 1) % 3], point[(axis + 2) % 3], point[axis]};
  }

  std::array<std::vector<Steps>, 3> lines_;
};

}  // namespace

std::size_t bridge_pinches(Faces& faces, const Volume& volume, const Box& bounds) {
  return Bridger(faces, volume, bounds).bridge();
}

void triangulate(const Faces& faces, const TriangleSink& sink) {
  const CornerLines lines(faces);
  std::vector<Steps> outline;
  faces.for_each([&](unsigned, const Quad& quad) {
    const auto& [a, b, c, d] = quad.corners;
    outline.clear();
    for (int side = 0; side < 4; ++side) {
      lines.append(quad.corners[side], quad.corners[(side + 1) % 4], outline);
    }
    if (outline.size() == 4) {
      sink({a, b, c}, quad.normal);
      sink({a, c, d}, quad.normal);
      return;
    }
    const Steps middle{(a[0] + c[0]) / 2, (a[1] + c[1]) / 2, (a[2] + c[2]) / 2};
    for (std::size_t i = 0; i < outline.size(); ++i) {
      sink({middle, outline[i], outline[(i + 1) % outline.size()]}, quad.normal);
    }
  });
}

}  // namespace volume
