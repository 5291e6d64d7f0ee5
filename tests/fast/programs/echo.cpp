// Sends back each byte that it receives, in bursts so that the UART's queues fill, and sleeps in
// between. '!' starts the raycaster. '.' ends it, with the count of earlier bytes as its exit code.
#include "drivers/mmio.hpp"
#include "drivers/timer.hpp"
#include "drivers/uart.hpp"

namespace {

constexpr std::uint64_t kNapCycles = 20'000;  // 40 bytes' time

void nap() {
  const std::uint64_t end = timer::now() + kNapCycles;
  timer::set_alarm(end);
  asm volatile("csrw mie, %0" : : "r"(1U << 7));
  while (timer::now() < end) asm volatile("wfi");
}

}  // namespace

int main() {
  for (int count = 0;; nap()) {
    for (; const auto byte = uart::receive(); ++count) {
      if (*byte == '.') return count;
      if (*byte == '!') mmio::write32(regs::raycaster::kCommand, 1);
      uart::send(*byte);
    }
  }
}
