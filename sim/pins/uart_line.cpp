#include "sim/pins/uart_line.hpp"

#include "sim/pins/violation.hpp"

namespace sim::pins {
namespace {

constexpr unsigned kStopBit = 9;  // the start bit is bit 0

}  // namespace

void UartLine::receive(bool level) {
  if (!receiving_) {
    receiving_ = true;
    clocks_in_ = 0;
    frame_in_ = 0;
  }
  const unsigned bit = clocks_in_ / clocks_per_bit_;
  const unsigned phase = clocks_in_ % clocks_per_bit_;
  ++clocks_in_;

  const bool mid_bit = 4 * phase > clocks_per_bit_ && 4 * phase < 3 * clocks_per_bit_;
  if (level != std::exchange(level_in_, level) && mid_bit) {
    throw Violation("UART: an edge in the middle of a bit");
  }
  if (phase != clocks_per_bit_ / 2) return;
  if (level) frame_in_ |= 1U << bit;
  if (bit == 0 && level) throw Violation("UART: the start bit is too short");
  if (bit == kStopBit) {
    if (!level) throw Violation("UART: the stop bit is low");
    received_.push_back(static_cast<char>(frame_in_ >> 1));
    receiving_ = false;
  }
}

bool UartLine::transmit() {
  if (frame_out_ == 0) {
    frame_out_ = 1U << kStopBit | unsigned{static_cast<std::uint8_t>(to_send_.front())} << 1;
    to_send_.pop_front();
  }
  const bool level = (frame_out_ & 1) != 0;
  if (++clocks_out_ == clocks_per_bit_) {
    clocks_out_ = 0;
    frame_out_ >>= 1;
  }
  return level;
}

}  // namespace sim::pins
