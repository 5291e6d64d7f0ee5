// Something to debug on a board. It hangs with interrupts off, until a debugger clears `stuck`.
#include <cstdint>

#include "drivers/timer.hpp"
#include "drivers/uart.hpp"

struct alignas(4) Neighbours {
  std::uint8_t busy, quiet;
};
volatile Neighbours bytes;
volatile bool stuck = true;
volatile unsigned alarms = 0;

[[gnu::interrupt("machine"), gnu::aligned(4)]] void on_alarm() {
  alarms = alarms + 1;
  timer::set_alarm(timer::now() + 500);
}

[[gnu::noipa]] void hang() {
  while (stuck) {
  }
}

[[gnu::noipa]] int triple(int amount) { return 3 * amount; }

int main() {
  asm volatile("csrw mstatus, zero");
  uart::print("about to \x1b hang\n");
  hang();

  asm volatile("csrw mtvec, %0" ::"r"(on_alarm));
  timer::set_alarm(0);
  asm volatile("csrw mie, %0" ::"r"(interrupts::kTimer));
  asm volatile("csrs mstatus, %0" ::"r"(interrupts::kGlobalEnable));
  for (int round = 0; round < 3; ++round) bytes.busy = bytes.busy + 1;
  bytes.quiet = triple(7);
  while (alarms < 3) {
  }
  asm volatile("csrw mstatus, zero; csrw mtvec, zero; the_crash: .word 0");
}
