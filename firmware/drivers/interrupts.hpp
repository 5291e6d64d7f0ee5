// The CPU's interrupt controls, and the sources of its external interrupt.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace interrupts {

inline constexpr std::uint32_t kGlobalEnable = 1 << 3;  // in mstatus
inline constexpr std::uint32_t kTimer = 1 << 7;         // in mie
inline constexpr std::uint32_t kExternal = 1 << 11;

// Holds interrupts back until the end of its scope.
class Held {
 public:
  Held() { asm volatile("csrrc %0, mstatus, %1" : "=r"(before_) : "r"(kGlobalEnable) : "memory"); }
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { asm volatile("csrs mstatus, %0" ::"r"(before_ & kGlobalEnable) : "memory"); }

 private:
  std::uint32_t before_ = 0;
};

// Traps to mtvec from now on while any of `sources`, which are bits of system.irq_pending, is set.
inline void enable(std::uint32_t sources) {
  mmio::write32(regs::system::kIrqEnable, sources);
  asm volatile("csrw mie, %0" ::"r"(kExternal));
  asm volatile("csrs mstatus, %0" ::"r"(kGlobalEnable) : "memory");
}

// Has one of them cause traps, or cease to, and leaves the others as they are.
inline void set_source(std::uint32_t source, bool on) {
  const Held held;
  const std::uint32_t others = mmio::read32(regs::system::kIrqEnable) & ~source;
  mmio::write32(regs::system::kIrqEnable, on ? others | source : others);
}

// Sleeps until `done()`, which is asked with interrupts held back, and leaves what is enabled as it
// was. It wakes for `events`, which are bits of system.irq_pending, and for `lines` of mie.
void wait_until(auto done, std::uint32_t events, std::uint32_t lines = kExternal) {
  while (true) {
    const Held held;
    if (done()) return;
    const std::uint32_t sources = mmio::read32(regs::system::kIrqEnable);
    mmio::write32(regs::system::kIrqEnable, sources | events);
    std::uint32_t enabled = 0;
    asm volatile("csrrs %0, mie, %1\n\twfi\n\tcsrw mie, %0" : "=&r"(enabled) : "r"(lines));
    mmio::write32(regs::system::kIrqEnable, sources);
  }
}

}  // namespace interrupts
