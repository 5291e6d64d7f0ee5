// The far end of a serial line: 8 data bits, no parity, 1 stop bit.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

namespace sim::pins {

class UartLine {
 public:
  // A bit lasts this many calls of clock().
  explicit UartLine(unsigned clocks_per_bit) : clocks_per_bit_(clocks_per_bit) {}

  // Queues bytes for the design. They go out back to back.
  void send(std::string_view bytes) { to_send_.insert(to_send_.end(), bytes.begin(), bytes.end()); }
  bool sending() const { return frame_out_ != 0 || !to_send_.empty(); }
  // The design's bytes since the last call.
  std::string take_received() { return std::exchange(received_, {}); }

  // Call once a clock with the design's transmit pin; returns the level for its receive pin.
  // Throws Violation for an edge more than a quarter of a bit off its place, or a low stop bit.
  bool clock(bool from_design) {
    if (receiving_ || !from_design) receive(from_design);
    return !sending() || transmit();
  }

 private:
  void receive(bool level);
  bool transmit();

  unsigned clocks_per_bit_;

  std::deque<char> to_send_;
  unsigned frame_out_ = 0;  // the bits left to send, the present one lowest
  unsigned clocks_out_ = 0;

  std::string received_;
  unsigned frame_in_ = 0;
  unsigned clocks_in_ = 0;  // since the start bit began
  bool level_in_ = true;
  bool receiving_ = false;
};

}  // namespace sim::pins
