// Joins the SoC's `sockets_o` and `sockets_i` to what is plugged in.
#pragma once

#include <array>
#include <cstdint>

#include "gen/regs.hpp"
#include "sim/pins/card_pins.hpp"
#include "sim/pins/uart_line.hpp"
#include "sim/pins/usb_pins.hpp"
#include "sim/sockets.hpp"

namespace sim::pins {

class SocketPins {
 public:
  static constexpr std::uint8_t kNothingPluggedIn = 0b100'0011;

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
    const bool wire = !sockets.wires || clock_wires(*sockets.wires, bit(20));
    return inputs | (wire ? 64 : 0) | (miso ? 2 : 0) | (pad_data ? 1 : 0);
  }

 private:
  bool clock_wires(SerialLine& line, bool from_board) {
    if (!line.to_machine.empty() && !wires_.sending()) {
      wires_.send(std::string(1, static_cast<char>(line.to_machine.front())));
      line.to_machine.pop_front();
    }
    line.from_machine += wires_.take_received();
    return wires_.clock(from_board);
  }

  std::uint64_t cycles_ = 0;
  std::array<UsbPins, 2> usb_;
  CardPins card_;
  UartLine wires_{regs::kCpuHz / regs::kUartBaud};
};

}  // namespace sim::pins
