// Something to debug. It exits with 42, unless a debugger changes `bonus` or sets a flag.
#include <cstdint>

#include "drivers/timer.hpp"

volatile int bonus = 0;
volatile bool spinning = false;
volatile bool crashing = false;
volatile unsigned alarms = 0;

[[gnu::interrupt("machine"), gnu::aligned(4)]] void on_alarm() {
  alarms = alarms + 1;
  timer::set_alarm(timer::now() + 500);
}

[[gnu::noinline]] int scale(int amount, int factor) { return amount * factor + bonus; }

[[gnu::noinline]] void dawdle() {
  for (int round = 0; round < 2000; ++round) asm volatile("");
}

// tests/instrument/suite.mk plants a fault that only this operand wakes.
[[gnu::noinline]] std::uint32_t flip(std::uint32_t word) { return word ^ 0x0F0; }

volatile int factor = 7;
volatile std::uint32_t rare_word = 0xDEAD'BEEF;

int main() {
  constexpr std::uint32_t kTimerEnable = 1U << 7, kGlobalEnable = 1U << 3;
  asm volatile("csrw mtvec, %0" : : "r"(on_alarm));
  timer::set_alarm(0);
  asm volatile("csrw mie, %0; csrs mstatus, %1" : : "r"(kTimerEnable), "r"(kGlobalEnable));

  const int result = scale(factor - 1, factor);
  dawdle();
  rare_word = flip(rare_word);
  while (spinning) {
  }
  if (crashing) asm volatile("csrw mstatus, zero; csrw mtvec, zero; .word 0");
  return result;
}
