// The serial port.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace uart {

inline bool can_send() {
  return regs::uart::kStatusCanSend.get(mmio::read8(regs::uart::kStatus)) != 0;
}

// Whether all that was written has been sent.
inline bool is_idle() { return regs::uart::kStatusIdle.get(mmio::read8(regs::uart::kStatus)) != 0; }

// Switches between the header's pins, which lead to another board, and USB.
inline void use_wires(bool on) {
  mmio::write8(regs::uart::kRoute, regs::uart::kRouteWires.put(on));
}

// Waits until there is room for the byte.
inline void send(std::uint8_t byte) {
  while (!can_send()) {
  }
  mmio::write8(regs::uart::kData, byte);
}

inline void print(std::string_view text) {
  for (const char character : text) send(static_cast<std::uint8_t>(character));
}

// The oldest byte received, if there is one.
inline std::optional<std::uint8_t> receive() {
  if (regs::uart::kStatusReceived.get(mmio::read8(regs::uart::kStatus)) == 0) return std::nullopt;
  return mmio::read8(regs::uart::kData);
}

}  // namespace uart
