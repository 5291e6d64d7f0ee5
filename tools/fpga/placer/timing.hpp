// An estimate of every path's delay, and from it how much each wire's length matters.
#pragma once

#include <array>
#include <cstdlib>
#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"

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
  // For each clock. A path from another clock counts as one of its own.
  std::span<const float> longest_ns() const { return longest_ns_; }

 private:
  float delay(const Signal& signal, const Sink& sink) const;
  // Raises each sink's share to its longest path's share of this clock's period.
  void trace_back(int clock);

  const Problem& problem_;
  std::span<const Point> points_;
  std::vector<float> arrivals_;                       // by signal
  std::vector<std::vector<float>> shares_, weights_;  // by signal and sink
  std::vector<float> longest_ns_;
  std::vector<std::vector<Pull>> pulls_;
};

}  // namespace placer
