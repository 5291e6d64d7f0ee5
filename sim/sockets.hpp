// What is plugged into a board. Each may be changed at any time, and is ignored by a board that has
// no such socket.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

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

struct Sockets {
  std::array<std::shared_ptr<pins::UsbDevice>, 2> usb;
  std::shared_ptr<pins::SdCard> card;
  std::shared_ptr<pins::DualShock> pad;
  // Is given each sample as the `sound` block takes it from its queue.
  std::function<void(SoundSample)> earphones;
};

}  // namespace sim
