// The flash chip's pins, in SPI mode 0.
#pragma once

#include <cstdint>

#include "sim/pins/flash_chip.hpp"
#include "sim/pins/spi_levels.hpp"

namespace sim::pins {

class FlashPins {
 public:
  // `clock_hz` is how often clock() is called. The chip must outlive this object.
  FlashPins(FlashChip& chip, std::uint32_t clock_hz) : chip_(chip), clock_hz_(clock_hz) {}

  // Call after each edge of the master's clock with the levels that it now drives; returns MISO.
  // Throws Violation for a clock above 50 MHz, data or a select that changes together with a
  // rising edge or while the clock is high, and a deselect shorter than 50 ns.
  bool clock(SpiLevels levels) {
    ++cycle_;
    if (levels != levels_) change(levels);
    return miso_;
  }

 private:
  void change(SpiLevels levels);
  void change_select(SpiLevels levels);
  void rising_edge(bool mosi);
  FlashChip::Time now() const;

  FlashChip& chip_;
  std::uint32_t clock_hz_;
  std::uint64_t cycle_ = 0;
  FlashChip::Time may_select_{};
  FlashChip::Time may_rise_{};
  SpiLevels levels_;
  unsigned bits_ = 0;  // of the byte under way
  std::uint8_t incoming_ = 0;
  std::uint8_t outgoing_ = 0;
  bool miso_ = true;
};

}  // namespace sim::pins
