#include "tools/fpga/placer/timing.hpp"

#include <algorithm>
#include <cmath>

namespace placer {
namespace {

// Without it, a wire would be forgotten as soon as it is short, and grow again.
constexpr float kMemory = 0.85F;
constexpr float kLeastWeight = 0.01F;
constexpr float kNoPath = -1e6F;

}  // namespace

Timing::Timing(const Problem& problem)
    : problem_(problem),
      arrivals_(problem.signals.size()),
      longest_ns_(problem.periods_ns.size()),
      pulls_(problem.controls.size()) {
  for (const Signal& signal : problem.signals) weights_.emplace_back(signal.sinks.size());
  shares_ = weights_;
}

float Timing::delay(const Signal& signal, const Sink& sink) const {
  return sink.ns + (sink.wired ? wire_ns(points_[signal.driver], points_[sink.cell]) : 0);
}

void Timing::trace_back(int clock) {
  std::vector<float> remaining(arrivals_.size(), kNoPath);
  longest_ns_[clock] = 0;
  for (std::size_t i = arrivals_.size(); i-- > 0;) {
    const Signal& signal = problem_.signals[i];
    for (std::size_t k = 0; k < signal.sinks.size(); ++k) {
      const Sink& sink = signal.sinks[k];
      if (sink.signal == kNone && sink.clock != clock) continue;
      const float ns = delay(signal, sink) + (sink.signal == kNone ? 0 : remaining[sink.signal]);
      remaining[i] = std::max(remaining[i], ns);
      shares_[i][k] = std::max(shares_[i][k], (arrivals_[i] + ns) / problem_.periods_ns[clock]);
    }
    longest_ns_[clock] = std::max(longest_ns_[clock], arrivals_[i] + remaining[i]);
  }
}

void Timing::analyse(std::span<const Point> points, float sharpness) {
  points_ = points;
  std::ranges::transform(problem_.signals, arrivals_.begin(), &Signal::launch_ns);
  for (std::size_t i = 0; i < arrivals_.size(); ++i) {
    const Signal& signal = problem_.signals[i];
    std::ranges::fill(shares_[i], 0);
    for (const Sink& sink : signal.sinks) {
      if (sink.signal == kNone) continue;
      arrivals_[sink.signal] = std::max(arrivals_[sink.signal], arrivals_[i] + delay(signal, sink));
    }
  }
  float worst = 1e-6F;
  for (int clock = 0; clock < std::ssize(longest_ns_); ++clock) {
    trace_back(clock);
    worst = std::max(worst, longest_ns_[clock] / problem_.periods_ns[clock]);
  }

  for (std::vector<Pull>& pulls : pulls_) pulls.clear();
  for (std::size_t i = 0; i < arrivals_.size(); ++i) {
    const Signal& signal = problem_.signals[i];
    for (std::size_t k = 0; k < signal.sinks.size(); ++k) {
      const Sink& sink = signal.sinks[k];
      float& weight = weights_[i][k];
      weight = std::lerp(std::pow(shares_[i][k] / worst, sharpness), weight, kMemory);
      if (!sink.wired || weight < kLeastWeight || sink.cell == signal.driver) continue;
      pulls_[signal.driver].push_back({sink.cell, weight});
      pulls_[sink.cell].push_back({signal.driver, weight});
    }
  }
}

}  // namespace placer
