// What a board drives onto an SPI bus.
#pragma once

namespace sim::pins {

struct SpiLevels {
  bool cs_n = true;
  bool sck = false;
  bool mosi = false;
  bool operator==(const SpiLevels&) const = default;
};

}  // namespace sim::pins
