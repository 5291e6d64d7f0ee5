// The stretch of a run that a waveform or a trace records.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

namespace sim {

class Trigger {
 public:
  enum class Kind : std::uint8_t {
    kCycle,  // the machine has run this many CPU clocks
    kFrame,  // the display has shown this many whole frames
    kPc,     // the instruction at this address retires or traps
  };
  static constexpr std::uint64_t kEndless = std::numeric_limits<std::uint64_t>::max();

  // It fires once, and then lasts for `cycles` CPU clocks.
  explicit Trigger(Kind kind = Kind::kCycle, std::uint64_t value = 0,
                   std::uint64_t cycles = kEndless)
      : kind_(kind), value_(value), cycles_(cycles) {}

  // Whether this moment is to be recorded.
  bool covers(std::uint64_t cycle, std::uint64_t frames, std::optional<std::uint32_t> pc) {
    if (!fired_at_) {
      if (kind_ == Kind::kCycle && cycle >= value_) fired_at_ = value_;
      if (kind_ == Kind::kFrame && frames >= value_) fired_at_ = cycle;
      if (kind_ == Kind::kPc && pc == value_) fired_at_ = cycle;
    }
    over_ = over_ || (fired_at_ && cycle - *fired_at_ >= cycles_);
    return fired_at_ && !over_;
  }

  bool fired() const { return fired_at_.has_value(); }

 private:
  Kind kind_;
  std::uint64_t value_;
  std::uint64_t cycles_;
  std::optional<std::uint64_t> fired_at_;
  bool over_ = false;
};

}  // namespace sim
