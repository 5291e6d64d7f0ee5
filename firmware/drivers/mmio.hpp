// Loads and stores that reach a device's registers.
#pragma once

#include <cstdint>

namespace mmio {

template <typename T>
volatile T& at(std::uint32_t address) {
  return *reinterpret_cast<volatile T*>(static_cast<std::uintptr_t>(address));
}

inline std::uint32_t read32(std::uint32_t address) { return at<std::uint32_t>(address); }
inline std::uint8_t read8(std::uint32_t address) { return at<std::uint8_t>(address); }
inline void write32(std::uint32_t address, std::uint32_t value) {
  at<std::uint32_t>(address) = value;
}
inline void write8(std::uint32_t address, std::uint8_t value) { at<std::uint8_t>(address) = value; }

// Keeps the compiler from moving RAM accesses past this point. The CPU itself keeps their order.
inline void barrier() { asm volatile("" ::: "memory"); }

}  // namespace mmio
