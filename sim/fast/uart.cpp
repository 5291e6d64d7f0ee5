#include "sim/fast/uart.hpp"

#include <algorithm>

#include "gen/regs.hpp"

namespace sim::fast {
namespace {

namespace uart_reg = regs::uart;

constexpr Cycle kByteCycles = 10ULL * regs::kCpuHz / regs::kUartBaud;

std::uint8_t pop(std::deque<std::uint8_t>& queue) {
  const std::uint8_t byte = queue.front();
  queue.pop_front();
  return byte;
}

}  // namespace

void Uart::Wire::start(std::deque<std::uint8_t>& queue, Cycle when) {
  *this = queue.empty() ? Wire{} : Wire{pop(queue), when + kByteCycles};
}

void Uart::Wire::start(SerialLine* line, Cycle when) {
  *this = {};
  if (line != nullptr) start(line->to_machine, when);
}

void Uart::poll_line() {
  if (from_usb_.idle()) from_usb_.start(&usb_, now());
  if (from_wires_.idle()) from_wires_.start(sockets_.wires.get(), now());
  schedule_arrivals();
}

void Uart::reset() {
  from_usb_ = from_wires_ = outgoing_ = {};
  received_.clear();
  to_send_.clear();
  line_control_ = route_ = 0;
  schedule_arrivals();
}

std::uint32_t Uart::read(std::uint32_t address) {
  switch (address) {
    case uart_reg::kData: return received_.empty() ? 0 : pop(received_);
    case uart_reg::kLineControl: return line_control_;
    case uart_reg::kRoute: return route_;
    case uart_reg::kStatus:
      return (received_.empty() ? 0 : uart_reg::kStatusReceived.mask) |
             (to_send_.size() < kSendBytes ? uart_reg::kStatusCanSend.mask : 0) |
             (outgoing_.idle() ? uart_reg::kStatusIdle.mask : 0);
    default: return 0;
  }
}

void Uart::write(std::uint32_t address, std::uint32_t value) {
  if (address == uart_reg::kLineControl) line_control_ = value;
  if (address == uart_reg::kRoute) route_ = value;
  if (address == uart_reg::kData && line_control_ == 0 && to_send_.size() < kSendBytes) {
    to_send_.push_back(value);
    if (outgoing_.idle()) outgoing_.start(to_send_, now());
    schedule_arrivals();
  }
}

void Uart::receive(Wire& wire, SerialLine* line, bool is_heard, Cycle until) {
  while (wire.arrival <= until) {
    if (is_heard && received_.size() < kReceiveBytes) received_.push_back(wire.byte);
    wire.start(line, wire.arrival);
  }
}

void Uart::catch_up(Cycle until) {
  receive(from_usb_, &usb_, route_ == 0, until);
  receive(from_wires_, sockets_.wires.get(), route_ != 0, until);
  while (outgoing_.arrival <= until) {
    SerialLine* const line = route_ == 0 ? &usb_ : sockets_.wires.get();
    if (line != nullptr) line->from_machine += static_cast<char>(outgoing_.byte);
    outgoing_.start(to_send_, outgoing_.arrival);
  }
  schedule_arrivals();
}

void Uart::schedule_arrivals() {
  schedule(std::min({from_usb_.arrival, from_wires_.arrival, outgoing_.arrival}));
}

}  // namespace sim::fast
