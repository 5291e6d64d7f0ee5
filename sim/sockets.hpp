// What is plugged into a board. Each may be changed at any time, and is ignored by a board that has
// no such socket.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>

#include "sim/pins/dualshock.hpp"
#include "sim/pins/sd_card.hpp"
#include "sim/pins/usb_device.hpp"

namespace sim {

struct SoundSample {
  std::int16_t left = 0, right = 0;

  // From the register of that name.
  static SoundSample of(std::uint32_t word) {
    return {static_cast<std::int16_t>(word), static_cast<std::int16_t>(word >> 16)};
  }
  bool operator==(const SoundSample&) const = default;
};

// The far end of a serial cable.
struct SerialLine {
  std::deque<std::uint8_t> to_machine;  // not yet on the wire; they leave at the baud rate
  std::string from_machine;             // arrived, and not yet collected
};

struct Sockets {
  std::array<std::shared_ptr<pins::UsbDevice>, 2> usb;
  std::shared_ptr<pins::SdCard> card;
  std::shared_ptr<pins::DualShock> pad;
  std::shared_ptr<SerialLine> wires;  // that lead to another board
  // Is given each sample as the `sound` block takes it from its queue.
  std::function<void(SoundSample)> earphones;
};

}  // namespace sim
