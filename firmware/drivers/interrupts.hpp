// The CPU's interrupt controls, and the sources of its external interrupt.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace interrupts {

inline constexpr std::uint32_t kGlobalEnable = 1 << 3;  // in mstatus
inline constexpr std::uint32_t kTimer = 1 << 7;         // in mie
inline constexpr std::uint32_t kExternal = 1 << 11;

// Traps to mtvec from now on while any of `sources`, which are bits of system.irq_pending, is set.
inline void enable(std::uint32_t sources) {
  mmio::write32(regs::system::kIrqEnable, sources);
  asm volatile("csrw mie, %0" ::"r"(kExternal));
  asm volatile("csrs mstatus, %0" ::"r"(kGlobalEnable) : "memory");
}

// Sleeps until the timer's alarm, an interrupt or one of `events`, which are bits of
// system.irq_pending too but cause no trap. `work_waits` is asked with interrupts held back, so
// that what a handler has just done cannot be slept through.
void sleep_unless(auto work_waits, std::uint32_t events) {
  asm volatile("csrc mstatus, %0" ::"r"(kGlobalEnable) : "memory");
  const std::uint32_t sources = mmio::read32(regs::system::kIrqEnable);
  if (!work_waits()) {
    mmio::write32(regs::system::kIrqEnable, sources | events);
    asm volatile("csrs mie, %0\n\twfi" ::"r"(kTimer) : "memory");
  }
  enable(sources);
}

}  // namespace interrupts
