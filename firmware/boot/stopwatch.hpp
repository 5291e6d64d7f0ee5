// CPU clocks since it was made. It wraps after 85 seconds.
#pragma once

#include <cstdint>

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace boot {

class Stopwatch {
 public:
  std::uint32_t clocks() const { return mmio::read32(regs::timer::kTimeLow) - start_; }

  void await(std::uint32_t count) const {
    while (clocks() < count) {
    }
  }

 private:
  std::uint32_t start_ = mmio::read32(regs::timer::kTimeLow);
};

}  // namespace boot
