#include "tools/fpga/placer/timing.hpp"

#include <algorithm>
#include <cmath>

namespace placer {
namespace {

// Without it, a wire would be forgotten as soon as it is short, and grow again.
constexpr float kMemory = 0.85F;
constexpr float kLeastWeight = 0.01F;

}  // namespace

Timing::Timing(const Problem& problem)
    : problem_(problem),
      paths_(problem.signals, problem.periods_ns),
      wires_ns_(zero_for_each_sink(problem.signals)),
      weights_(wires_ns_),
      pulls_(problem.controls.size()) {}

void Timing::analyse(std::span<const Point> points, float sharpness) {
  for (std::size_t i = 0; i < wires_ns_.size(); ++i) {
    const Signal& signal = problem_.signals[i];
    std::ranges::transform(signal.sinks, wires_ns_[i].begin(), [&](const Sink& sink) {
      return sink.wired ? wire_ns(points[signal.driver], points[sink.cell]) : 0;
    });
  }
  paths_.analyse(wires_ns_);
  const float worst = paths_.worst_share();

  for (std::vector<Pull>& pulls : pulls_) pulls.clear();
  for (std::size_t i = 0; i < weights_.size(); ++i) {
    const Signal& signal = problem_.signals[i];
    for (std::size_t k = 0; k < signal.sinks.size(); ++k) {
      const Sink& sink = signal.sinks[k];
      float& weight = weights_[i][k];
      weight = std::lerp(std::pow(paths_.shares()[i][k] / worst, sharpness), weight, kMemory);
      if (!sink.wired || weight < kLeastWeight || sink.cell == signal.driver) continue;
      pulls_[signal.driver].push_back({sink.cell, weight});
      pulls_[sink.cell].push_back({signal.driver, weight});
    }
  }
}

}  // namespace placer
