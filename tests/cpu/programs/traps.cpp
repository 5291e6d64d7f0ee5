// Exceptions and timer interrupts, with a handler in C++. It leaves out what QEMU does otherwise:
// misaligned loads and stores, and jumps to 2-byte boundaries.
#include "drivers/timer.hpp"
#include "tests/cpu/programs/console.hpp"

namespace {

constexpr std::uint32_t kTimerInterrupt = 0x8000'0007, kFetchFault = 1;
constexpr std::uint32_t kNowhere = 0x0800'0000;
constexpr std::uint32_t kTickPeriod = 700;
constexpr unsigned kTicks = 25;

volatile unsigned ticks;
volatile std::uint32_t resume_at;  // after a fetch fault

__attribute__((interrupt("machine"), aligned(4))) void handle_trap() {
  const std::uint32_t cause = READ_CSR(mcause);
  if (cause == kTimerInterrupt) {
    ticks = ticks + 1;
    timer::set_alarm(ticks < kTicks ? timer::now() + kTickPeriod : UINT64_MAX);
    return;
  }
  const std::uint32_t pc = READ_CSR(mepc);
  // Versions of QEMU differ on a breakpoint's mtval.
  print("cause %lu at %08lx, value %08lx, status %08lx\n", cause, pc,
        cause == 3 ? 0 : READ_CSR(mtval), READ_CSR(mstatus) & 0x1888);
  asm volatile("csrw mepc, %0" : : "r"(cause == kFetchFault ? resume_at : pc + 4));
}

void raise_exceptions() {
  asm volatile("ecall; ebreak; .word 0xFFFFFFFF; csrw mhartid, zero; csrr zero, 0x7C0");
  mmio::read32(kNowhere);
  mmio::write8(kNowhere + 5, 1);
  asm volatile("la t0, 1f; sw t0, %0; jr %1; 1:" : "=m"(resume_at) : "r"(kNowhere) : "t0");
}

// Interrupts fall in the middle of a sum that is the same in every round, if they leave no mark.
void work_through_interrupts() {
  static volatile std::uint32_t seed = 12345;
  const auto sum = [] {
    std::uint32_t total = seed;
    for (std::uint32_t i = 1; i < 200; ++i) total = total * 31 + total / i;
    return total;
  };
  const std::uint32_t expected = sum();
  bool steady = true;
  timer::set_alarm(timer::now() + kTickPeriod);
  asm volatile("csrs mie, %0; csrsi mstatus, 8" : : "r"(1U << 7));
  while (ticks < kTicks) steady = steady && sum() == expected;
  print("%u ticks, sum %08lx, %s\n", ticks, expected, steady ? "steady" : "disturbed");
}

void sleep_with_interrupts_off() {
  asm volatile("csrci mstatus, 8");
  timer::set_alarm(timer::now() + kTickPeriod);
  while ((READ_CSR(mip) & 1U << 7) == 0) asm volatile("wfi");
  print("awake after %u ticks\n", ticks);
  asm volatile("csrsi mstatus, 8");
  while (ticks == kTicks) {
  }
  print("then %u\n", ticks);
}

void run_generated_code() {
  static std::uint32_t code[2];
  for (std::uint32_t result = 1; result <= 3; ++result) {
    code[0] = result << 20 | 0x513;  // li a0, result
    code[1] = 0x8067;                // ret
    asm volatile("fence.i" ::: "memory");
    print("generated code gives %d\n", reinterpret_cast<int (*)()>(code)());
  }
}

}  // namespace

int main() {
  asm volatile("csrw mtvec, %0" : : "r"(handle_trap));
  raise_exceptions();
  work_through_interrupts();
  sleep_with_interrupts_off();
  run_generated_code();
  return finish();
}
