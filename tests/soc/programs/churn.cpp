// Stirs an array larger than the data cache, under timer interrupts, and prints a letter for each
// round. Its output and its exit code depend on all of its state, but not on timing.
#include <array>
#include <cstdint>

#include "drivers/timer.hpp"
#include "drivers/uart.hpp"

namespace {

constexpr unsigned kRounds = 24;
constexpr std::uint64_t kAlarmCycles = 1777;
constexpr std::uint32_t kTimerEnable = 1U << 7, kGlobalEnable = 1U << 3;

std::array<std::uint32_t, 8192> words;
volatile unsigned alarms;

[[gnu::interrupt("machine"), gnu::aligned(4)]] void on_alarm() {
  alarms = alarms + 1;
  timer::set_alarm(timer::now() + kAlarmCycles);
}

// Keeps part of its state in a CSR and part in a text cell, so that a snapshot must carry those.
std::uint32_t stir(std::uint32_t state) {
  for (unsigned step = 0; step < 200; ++step) {
    std::uint32_t& word = words[state % words.size()];
    word += state / (step + 1);
    std::uint32_t earlier = 0;
    asm volatile("csrrw %0, mscratch, %1" : "=r"(earlier) : "r"(word));
    const std::uint32_t cell = regs::text::kCell + 4 * (step % 8);
    state = (state ^ word) * 0x9E37'79B1 + (earlier >> 7) + mmio::read32(cell);
    mmio::write32(cell, state >> 16);
  }
  return state;
}

}  // namespace

int main() {
  asm volatile("csrw mscratch, zero; csrw mtvec, %0" : : "r"(on_alarm));
  timer::set_alarm(0);
  asm volatile("csrw mie, %0; csrs mstatus, %1" : : "r"(kTimerEnable), "r"(kGlobalEnable));

  for (unsigned cell = 0; cell < 8; ++cell) mmio::write32(regs::text::kCell + 4 * cell, 0);
  std::uint32_t state = 1;
  for (unsigned round = 0; round < kRounds; ++round) {
    state = stir(state);
    uart::send('a' + state % 26);
    for (const unsigned seen = alarms; alarms == seen;) asm volatile("wfi");
  }
  return static_cast<int>(state >> 2);
}
