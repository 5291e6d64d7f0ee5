// A DualShock 2 at its pins. Sony has published nothing, so this follows the documents of those who
// measured it: Martin Korth's PSX-SPX and Curious Inventor's guide.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/pins/own_clock.hpp"

namespace sim::pins {

class DualShock {
 public:
  struct Levels {
    bool select_n = true;
    bool clock = true;
    bool command = true;
    bool operator==(const Levels&) const = default;
  };
  enum Button : std::uint8_t {
    kSelect,
    kLeftStick,
    kRightStick,
    kStart,
    kUp,
    kRight,
    kDown,
    kLeft,
    kL2,
    kR2,
    kL1,
    kR1,
    kTriangle,
    kCircle,
    kCross,
    kSquare,
  };

  // The first PlayStation's pad has no sticks, and takes no command but the poll.
  explicit DualShock(bool has_sticks = true) : has_sticks_(has_sticks) {}

  // Call when the levels may have changed; returns the data line. Throws Violation for a clock
  // above 250 kHz, a command that changes while the clock is high, and a byte within 10
  // microseconds of the select or of the byte before.
  bool drive(Levels levels, Time now);
  bool is_analogue() const { return analogue_; }

  std::uint16_t pressed = 0;                               // a bit for each Button
  std::array<std::uint8_t, 4> sticks{128, 128, 128, 128};  // right x and y, left x and y

 private:
  std::uint8_t next_answer() const;
  void obey();

  bool has_sticks_;
  bool analogue_ = false, configuring_ = false;
  bool listens_ = false;  // it has seen the select fall
  Levels levels_{.select_n = false};
  OwnClock clock_;
  Time edge_at_{};
  unsigned bits_ = 0;
  std::vector<std::uint8_t> heard_;
  std::uint8_t incoming_ = 0, outgoing_ = 0xFF;
  bool data_ = true;
};

}  // namespace sim::pins
