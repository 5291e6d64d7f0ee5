// Joins the SoC's `sockets_o` and `sockets_i` to what is plugged in.
#pragma once

#include <array>
#include <cstdint>

#include "sim/pins/card_pins.hpp"
#include "sim/pins/usb_pins.hpp"
#include "sim/sockets.hpp"

namespace sim::pins {

class SocketPins {
 public:
  // Call after each edge of the CPU's clock. Both words are as rtl/io/io_pkg.sv packs them.
  std::uint8_t clock(const Sockets& sockets, std::uint32_t outputs) {
    const auto bit = [outputs](unsigned number) { return (outputs >> number & 1) != 0; };
    const Time now = time_of(++cycles_);
    unsigned inputs = 0;
    for (unsigned port = 0; port < usb_.size(); ++port) {
      const auto driven = static_cast<UsbPins::Line>(2 * bit(16 + port) + bit(14 + port));
      const auto line = static_cast<unsigned>(usb_[port].clock(
          sockets.usb[port].get(), bit(18 + port) ? std::optional(driven) : std::nullopt, now));
      inputs |= ((line >> 1) << 4 | (line & 1) << 2) << port;
    }
    const bool miso = card_.clock(sockets.card.get(), {bit(13), bit(12), bit(11)}, now);
    const bool pad_data = !sockets.pad || sockets.pad->drive({bit(8), bit(9), bit(10)}, now);
    return inputs | (miso ? 2 : 0) | (pad_data ? 1 : 0);
  }

 private:
  std::uint64_t cycles_ = 0;
  std::array<UsbPins, 2> usb_;
  CardPins card_;
};

}  // namespace sim::pins
