// The frame rate that a player sees: new pictures that reach the window, each second on the wall.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace host {

class FrameMeter {
 public:
  struct Sample {
    double seconds = 0;
    std::uint64_t drawn = 0;    // frames that the raycaster has finished
    std::uint64_t dropped = 0;  // of those, the ones that only repeat the last
    std::uint64_t shown = 0;    // refreshes that the window has shown
  };

  // The first sample is taken at the first picture.
  void add(const Sample& sample) {
    if (!first_) first_ = mark_ = sample;
    last_ = sample;
    if (sample.seconds - mark_.seconds < 1) return;
    recent_ = rate(mark_, sample);
    least_ = std::min(least_.value_or(*recent_), *recent_);
    mark_ = sample;
  }

  // Each has no value until there is something to measure.
  std::optional<double> first_picture() const {
    return first_ ? std::optional(first_->seconds) : std::nullopt;
  }
  std::optional<double> mean() const {
    return first_ && recent_ ? std::optional(rate(*first_, last_)) : std::nullopt;
  }
  // Over stretches of about a second.
  std::optional<double> recent() const { return recent_; }
  std::optional<double> least() const { return least_; }

 private:
  // A frame counts only if it was both drawn and shown.
  static double rate(const Sample& from, const Sample& to) {
    const auto drawn = to.drawn - from.drawn, dropped = to.dropped - from.dropped;
    const auto frames = std::min(drawn - std::min(dropped, drawn), to.shown - from.shown);
    return static_cast<double>(frames) / (to.seconds - from.seconds);
  }

  std::optional<Sample> first_;
  Sample mark_;
  Sample last_;
  std::optional<double> recent_;
  std::optional<double> least_;
};

}  // namespace host
