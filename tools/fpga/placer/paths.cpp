#include "tools/fpga/placer/paths.hpp"

#include <algorithm>

namespace placer {
namespace {

constexpr float kNoPath = -1e6F;

}  // namespace

BySink zero_for_each_sink(std::span<const Signal> signals) {
  BySink table;
  for (const Signal& signal : signals) table.emplace_back(signal.sinks.size());
  return table;
}

Paths::Paths(std::span<const Signal> signals, std::span<const float> periods_ns)
    : signals_(signals),
      periods_ns_(periods_ns),
      arrivals_(signals.size()),
      shares_(zero_for_each_sink(signals)),
      longest_ns_(periods_ns.size()) {}

void Paths::trace_back(int clock, const BySink& wires_ns) {
  std::vector<float> remaining(arrivals_.size(), kNoPath);
  longest_ns_[clock] = 0;
  for (std::size_t i = arrivals_.size(); i-- > 0;) {
    for (std::size_t k = 0; k < signals_[i].sinks.size(); ++k) {
      const Sink& sink = signals_[i].sinks[k];
      if (sink.signal == kNone && sink.clock != clock) continue;
      const float ns =
          sink.ns + wires_ns[i][k] + (sink.signal == kNone ? 0 : remaining[sink.signal]);
      remaining[i] = std::max(remaining[i], ns);
      shares_[i][k] = std::max(shares_[i][k], (arrivals_[i] + ns) / periods_ns_[clock]);
    }
    longest_ns_[clock] = std::max(longest_ns_[clock], arrivals_[i] + remaining[i]);
  }
}

void Paths::analyse(const BySink& wires_ns) {
  std::ranges::transform(signals_, arrivals_.begin(), &Signal::launch_ns);
  for (std::size_t i = 0; i < arrivals_.size(); ++i) {
    std::ranges::fill(shares_[i], 0);
    for (std::size_t k = 0; k < signals_[i].sinks.size(); ++k) {
      const Sink& sink = signals_[i].sinks[k];
      if (sink.signal == kNone) continue;
      arrivals_[sink.signal] =
          std::max(arrivals_[sink.signal], arrivals_[i] + (sink.ns + wires_ns[i][k]));
    }
  }
  for (int clock = 0; clock < std::ssize(longest_ns_); ++clock) trace_back(clock, wires_ns);
}

float Paths::worst_share() const {
  float worst = 1e-6F;
  for (std::size_t clock = 0; clock < longest_ns_.size(); ++clock) {
    worst = std::max(worst, longest_ns_[clock] / periods_ns_[clock]);
  }
  return worst;
}

}  // namespace placer
