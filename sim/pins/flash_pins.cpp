#include "sim/pins/flash_pins.hpp"

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr FlashChip::Time kLeastPeriod{20};
constexpr FlashChip::Time kLeastDeselect{50};

}  // namespace

void FlashPins::change(SpiLevels levels) {
  if (levels.cs_n != levels_.cs_n) {
    change_select(levels);
  } else if (!levels.cs_n && levels.sck) {
    if (levels.mosi != levels_.mosi) throw Violation("flash: MOSI changed while SCK was high");
    rising_edge(levels.mosi);
  } else if (!levels.cs_n && levels_.sck) {
    if (bits_ == 0) outgoing_ = chip_.next_output(now());
    miso_ = (outgoing_ << bits_ & 0x80) != 0;
  }
  levels_ = levels;
}

void FlashPins::change_select(SpiLevels levels) {
  if (levels.sck) throw Violation("flash: CS# changed while SCK was high");
  if (levels.cs_n) {
    if (bits_ != 0) chip_.abandon();
    may_select_ = now() + kLeastDeselect;
  } else if (now() < may_select_) {
    throw Violation("flash: CS# was high for less than 50 ns");
  }
  chip_.select(!levels.cs_n, now());
  bits_ = 0;
  outgoing_ = 0xFF;
  miso_ = true;
}

void FlashPins::rising_edge(bool mosi) {
  if (now() < may_rise_) throw Violation("flash: SCK is faster than 50 MHz");
  may_rise_ = now() + kLeastPeriod;
  incoming_ = static_cast<std::uint8_t>(incoming_ << 1 | (mosi ? 1 : 0));
  bits_ = (bits_ + 1) % 8;
  if (bits_ == 0) chip_.exchange(incoming_, now());
}

FlashChip::Time FlashPins::now() const {
  // In two parts, since cycles times 10^9 overflows after a few simulated minutes.
  constexpr std::uint64_t kPerSecond = 1'000'000'000;
  return FlashChip::Time(cycle_ / clock_hz_ * kPerSecond +
                         cycle_ % clock_hz_ * kPerSecond / clock_hz_);
}

}  // namespace sim::pins
