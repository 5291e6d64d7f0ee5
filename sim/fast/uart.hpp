// The `uart` block and its cable. Bytes take their true time in both directions, so a program that
// would overflow a queue on the board does so here.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>

#include "sim/fast/device.hpp"
#include "sim/machine.hpp"

namespace sim::fast {

class Uart final : public Device {
 public:
  // As in the RTL, with each queue's output register.
  static constexpr std::size_t kReceiveBytes = 129;
  static constexpr std::size_t kSendBytes = 17;

  Uart(SerialLine& usb, const Sockets& sockets) : usb_(usb), sockets_(sockets) {}

  bool interrupt() const { return !received_.empty(); }
  bool drained() const { return to_send_.empty(); }
  // Call when the host may have queued bytes.
  void poll_line();

  void reset() override;
  std::uint32_t read(std::uint32_t address) override;
  void write(std::uint32_t address, std::uint32_t value) override;

 private:
  // One direction of the cable.
  struct Wire {
    std::uint8_t byte = 0;
    Cycle arrival = kNever;

    bool idle() const { return arrival == kNever; }
    // Starts the next byte of `queue`, or falls idle.
    void start(std::deque<std::uint8_t>& queue, Cycle when);
    void start(SerialLine* line, Cycle when);
  };

  void catch_up(Cycle until) override;
  void receive(Wire& wire, SerialLine* line, bool is_heard, Cycle until);
  void schedule_arrivals();

  SerialLine& usb_;
  const Sockets& sockets_;
  Wire from_usb_;
  Wire from_wires_;
  Wire outgoing_;
  std::deque<std::uint8_t> received_;
  std::deque<std::uint8_t> to_send_;
  std::uint32_t line_control_ = 0;
  std::uint32_t route_ = 0;
};

}  // namespace sim::fast
