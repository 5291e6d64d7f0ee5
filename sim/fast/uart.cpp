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

void Uart::poll_line() {
  if (incoming_.idle()) incoming_.start(line_.to_machine, now());
  schedule_arrivals();
}

void Uart::reset() {
  incoming_ = outgoing_ = {};
  received_.clear();
  to_send_.clear();
  line_control_ = 0;
  schedule_arrivals();
}

std::uint32_t Uart::read(std::uint32_t address) {
  switch (address) {
    case uart_reg::kData: return received_.empty() ? 0 : pop(received_);
    case uart_reg::kLineControl: return line_control_;
    case uart_reg::kStatus:
      return (received_.empty() ? 0 : uart_reg::kStatusReceived.mask) |
             (to_send_.size() < kSendBytes ? uart_reg::kStatusCanSend.mask : 0) |
             (outgoing_.idle() ? uart_reg::kStatusIdle.mask : 0);
    default: return 0;
  }
}

void Uart::write(std::uint32_t address, std::uint32_t value) {
  if (address == uart_reg::kLineControl) line_control_ = value;
  if (address == uart_reg::kData && line_control_ == 0 && to_send_.size() < kSendBytes) {
    to_send_.push_back(value);
    if (outgoing_.idle()) outgoing_.start(to_send_, now());
    schedule_arrivals();
  }
}

void Uart::catch_up(Cycle until) {
  while (incoming_.arrival <= until) {
    if (received_.size() < kReceiveBytes) received_.push_back(incoming_.byte);
    incoming_.start(line_.to_machine, incoming_.arrival);
  }
  while (outgoing_.arrival <= until) {
    line_.from_machine += static_cast<char>(outgoing_.byte);
    outgoing_.start(to_send_, outgoing_.arrival);
  }
  schedule_arrivals();
}

void Uart::schedule_arrivals() { schedule(std::min(incoming_.arrival, outgoing_.arrival)); }

}  // namespace sim::fast
