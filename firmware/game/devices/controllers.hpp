// The keyboard, mouse and gamepad that are plugged into the board itself.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "drivers/dualshock.hpp"
#include "drivers/usb.hpp"
#include "engine/base/arena.hpp"
#include "engine/input/control_queue.hpp"

namespace game {

class Controllers {
 public:
  struct Input {
    engine::Held held;
    engine::Angle turn_right = 0, turn_up = 0;
  };

  // Takes room for the board's USB sockets.
  explicit Controllers(engine::Arena& arena);

  // At each turn of the main loop, and at least every usb::Socket::kPollMicroseconds while it
  // needs_polling(). It names on the screen what has been plugged in.
  void poll();
  bool needs_polling() const;
  // Once for each tick.
  Input take();

 private:
  struct Plugged {
    explicit Plugged(unsigned number) : socket(number) {}

    usb::Socket socket;
    engine::PadControls pad;
    std::bitset<256> keys, with_control;  // that are down, and that went down after Ctrl
    bool with_shift = false;
    engine::Held held;
    usb::Socket::State named = usb::Socket::State::kEmpty;
    std::uint8_t ticks_named = 0;  // left, for a device that works
  };

  void take_report(Plugged& plugged);
  void press(const engine::Held& pressed);
  void read_dualshock();

  std::span<Plugged> usb_;
  timer::Stopwatch since_poll_;
  bool has_dualshock_socket_ = dualshock::is_fitted();
  dualshock::Pad dualshock_;
  engine::PadControls dualshock_controls_;
  std::uint8_t ticks_to_look_ = 0;  // for one that is not there

  engine::ControlQueue queue_;
  Input gathered_;  // since the last tick
};

}  // namespace game
