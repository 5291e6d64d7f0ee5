// Holds a simulated machine to the clock on the wall, and judges how much drawing the host can do.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "gen/regs.hpp"

namespace host {

class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Pace(Clock::time_point now) : due_(now) {}

  // The machine has run for so many CPU clocks, and it is `now`. Returns when it may go on.
  Clock::time_point pass(std::uint64_t cycles, Clock::time_point now) {
    using Cycles = std::chrono::duration<std::int64_t, std::ratio<1, regs::kCpuHz>>;
    const auto simulated = std::chrono::duration_cast<Clock::duration>(Cycles(cycles));
    due_ = std::max(due_ + simulated, now - kLongestLag);
    is_behind_ = now - due_ > kLagThatDropsFrames;
    spare_ += std::max(due_ - now, Clock::duration{});
    if (watched_ += simulated; watched_ >= kWatch) judge();
    return due_;
  }

  // Frames should be dropped until it is not.
  bool is_behind() const { return is_behind_; }
  // Whether four times as many rays would fit. Once they have proved not to, this stays false.
  bool allows_native() const { return verdict_ == Verdict::kQuick; }

 private:
  enum class Verdict : std::uint8_t { kUnknown, kQuick, kTooSlow };

  // Time lost beyond this is not made up, since that would show as a rush.
  static constexpr auto kLongestLag = std::chrono::milliseconds(150);
  static constexpr auto kLagThatDropsFrames = std::chrono::milliseconds(17);
  static constexpr auto kWatch = std::chrono::seconds(2);

  void judge() {
    if (verdict_ == Verdict::kUnknown && spare_ > watched_ * 3 / 4) verdict_ = Verdict::kQuick;
    if (verdict_ == Verdict::kQuick && spare_ < watched_ / 20) verdict_ = Verdict::kTooSlow;
    spare_ = watched_ = {};
  }

  Clock::time_point due_;  // when the machine should have got as far as it has
  bool is_behind_ = false;
  Clock::duration watched_{};  // of the machine's time, since the last verdict
  Clock::duration spare_{};    // of the host's, meanwhile
  Verdict verdict_ = Verdict::kUnknown;
};

}  // namespace host
