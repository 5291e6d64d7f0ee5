// The microSD slot's pins, in SPI mode 0.
#pragma once

#include <cstdint>

#include "sim/pins/sd_card.hpp"
#include "sim/pins/spi_levels.hpp"

namespace sim::pins {

class CardPins {
 public:
  // Call after each edge of the host's clock, with what is in the slot; returns MISO. Throws
  // Violation if data or the select changes with a rising edge, or while the clock is high.
  bool clock(SdCard* card, SpiLevels levels, Time now) {
    if (card != card_ || levels != levels_) change(card, levels, now);
    return miso_;
  }

 private:
  void change(SdCard* card, SpiLevels levels, Time now);

  SdCard* card_ = nullptr;
  SpiLevels levels_;
  Time rose_at_{};
  unsigned bits_ = 0;  // of the byte under way
  std::uint8_t incoming_ = 0, outgoing_ = 0xFF;
  bool miso_ = true;
};

}  // namespace sim::pins
