// Something to watch, with interrupts coming. Close behind each access is work that must be done
// just once. It prints 60 dots, and exits with 0 if its counts are right.
#include <cstdint>

#include "drivers/timer.hpp"
#include "drivers/uart.hpp"

struct Counts {
  unsigned first, second;
};
volatile Counts counts;
volatile unsigned alarms = 0;

[[gnu::interrupt("machine"), gnu::aligned(4)]] void on_alarm() {
  alarms = alarms + 1;
  timer::set_alarm(timer::now() + 150 + alarms % 23);
}

// Gives the last value of mscratch.
[[gnu::noipa]] unsigned count_once(unsigned round) {
  unsigned before = 0;
  asm volatile(R"(
      lw t0, 0(%1)
      addi t0, t0, 1
      sw t0, 0(%1)
    after_first:
      addi t0, t0, 1
      sw t0, 0(%1)
    after_again:
      sb %4, 0(%3)
      lw t0, 4(%1)
    after_load:
      csrrw %0, mscratch, %2
      addi t0, t0, 1
      sw t0, 4(%1))"
               : "=&r"(before)
               : "r"(&counts), "r"(round), "r"(regs::uart::kData), "r"('.')
               : "t0", "memory");
  return before;
}

int main() {
  constexpr unsigned kRounds = 60;
  asm volatile("csrw mtvec, %0" ::"r"(on_alarm));
  timer::set_alarm(0);
  asm volatile("csrw mie, %0" ::"r"(interrupts::kTimer));
  asm volatile("csrs mstatus, %0" ::"r"(interrupts::kGlobalEnable));

  for (unsigned round = 1; round <= kRounds; ++round) {
    while (!uart::can_send()) {
    }
    if (count_once(round) != round - 1) return 1;
  }
  uart::send('\n');
  return counts.first == 2 * kRounds && counts.second == kRounds && alarms > 20 ? 0 : 2;
}
