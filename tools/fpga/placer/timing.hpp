// An estimate of every wire's delay, and from it how much each wire's length matters.
#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <vector>

#include "tools/fpga/placer/paths.hpp"

namespace placer {

// Fitted to nextpnr's routes. The first tiles cost most, since long wires take over after them.
inline float wire_ns(Point from, Point to) {
  const auto along = [](int tiles) {
    return 0.06F * static_cast<float>(tiles + std::min(tiles, 3));
  };
  return 0.3F + along(std::abs(from.x - to.x)) + along(std::abs(from.y - to.y));
}

class Timing {
 public:
  // A wire that matters, as one of its two cells sees it.
  struct Pull {
    Cell other;
    float weight;
  };

  // The problem must outlive this.
  explicit Timing(const Problem& problem);

  // A wire's weight drifts towards its longest path's share of the worst, to the power `sharpness`.
  void analyse(std::span<const Point> points, float sharpness);
  std::span<const Pull> pulls_on(Cell cell) const { return pulls_[cell]; }
  std::span<const float> longest_ns() const { return paths_.longest_ns(); }

 private:
  const Problem& problem_;
  Paths paths_;
  BySink wires_ns_, weights_;
  std::vector<std::vector<Pull>> pulls_;
};

}  // namespace placer
