// What the compiled test programs share. They run unchanged on QEMU's `virt` board.
#pragma once

#include <cstdint>
#include <cstdio>

#include "drivers/uart.hpp"

#define READ_CSR(name)                             \
  [] {                                             \
    std::uint32_t value = 0;                       \
    asm volatile("csrr %0, " #name : "=r"(value)); \
    return value;                                  \
  }()

template <typename... Arguments>
void print(const char* format, Arguments... arguments) {
  char line[120];
  std::snprintf(line, sizeof line, format, arguments...);
  uart::print(line);
}

// QEMU's board ignores `tohost`, so there this pulls the plug. Only its CPU has supervisor mode.
inline int finish() {
  constexpr std::uint32_t kSupervisorMode = 1U << ('S' - 'A');
  constexpr std::uint32_t kQemuFinisher = 0x10'0000, kPass = 0x5555;
  uart::print("end\n");
  if ((READ_CSR(misa) & kSupervisorMode) != 0) mmio::write32(kQemuFinisher, kPass);
  return 0;
}

// Marsaglia's xorshift generator. The seed is volatile so that the compiler leaves the work to
// the CPU.
inline std::uint32_t next_random() {
  static volatile std::uint32_t state = 1;
  std::uint32_t x = state;
  x ^= x << 13;
  x ^= x >> 17;
  x ^= x << 5;
  state = x;
  return x;
}
