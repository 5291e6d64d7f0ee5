// What lies on the io bus in the CPU's tests: the boot ROM, enough of the UART and the timer for
// compiled programs, and a device that raises each interrupt at random.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "gen/regs.hpp"
#include "sim/iss/csr.hpp"

namespace cpu_test {

// Any read of this device gives a new random word. Any write withdraws its interrupts.
inline constexpr std::uint32_t kNoiseBase = 0x2000'0000;
inline constexpr std::uint32_t kNoiseSize = 0x800;

using sim::iss::InterruptLines;

class Devices {
 public:
  // Each random interrupt comes about every `interrupt_period` cycles, or never if that is 0.
  Devices(unsigned seed, unsigned interrupt_period) : random_(seed), period_(interrupt_period) {}

  void tick() {
    ++time_;
    if (period_ == 0) return;
    // Changing either way, so that a request is sometimes gone before the CPU can take it.
    if (random_() % period_ == 0) raised.software = !raised.software;
    if (random_() % period_ == 0) raised.timer = !raised.timer;
    if (random_() % period_ == 0) raised.external = !raised.external;
  }

  InterruptLines lines() const {
    return {raised.software, raised.timer || time_ >= alarm_, raised.external};
  }

  // Both take whole words, with each byte in its lane. No value, or false, is a bus error.
  std::optional<std::uint32_t> read(std::uint32_t address) {
    if (address - regs::boot_rom::kBase < regs::boot_rom::kSize) {
      return rom[(address - regs::boot_rom::kBase) / 4];
    }
    if (address - kNoiseBase < kNoiseSize) return random_();
    switch (address) {
      case regs::uart::kStatus: return regs::uart::kStatusCanSend.mask << 8;
      case regs::timer::kTimeLow: return time_;
      case regs::timer::kTimeHigh: return time_ >> 32;
      default: return std::nullopt;
    }
  }

  bool write(std::uint32_t address, std::uint32_t word) {
    switch (address) {
      case regs::uart::kData: console += static_cast<char>(word); return true;
      case regs::timer::kCompareLow: alarm_ = (alarm_ >> 32 << 32) | word; return true;
      case regs::timer::kCompareHigh:
        alarm_ = std::uint64_t{word} << 32 | (alarm_ & UINT32_MAX);
        return true;
      default:
        if (address - kNoiseBase >= kNoiseSize) return false;
        raised = {};
        return true;
    }
  }

  std::vector<std::uint32_t> rom = std::vector<std::uint32_t>(regs::boot_rom::kSize / 4);
  InterruptLines raised;
  std::string console;

 private:
  std::mt19937 random_;
  unsigned period_;
  std::uint64_t time_ = 0;
  std::uint64_t alarm_ = UINT64_MAX;
};

}  // namespace cpu_test
