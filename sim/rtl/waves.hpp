// Writes the traced SoC's signals to an FST file while a trigger lasts.
#pragma once

#include <verilated_fst_c.h>

#include <cstdint>
#include <optional>

#include "sim/rtl_options.hpp"

namespace sim::rtl {

class Waves {
 public:
  Waves(auto& soc, WaveRequest& request) : request_(request) {
    constexpr int kAllLevels = 99;
    soc.contextp()->traceEverOn(true);
    soc.trace(&file_, kAllLevels);
  }

  // Call after each evaluation, and then at the end of each CPU clock.
  void tick(std::uint64_t picoseconds) {
    if (file_.isOpen()) file_.dump(picoseconds);
  }
  void end_cycle(std::uint64_t cycle, std::uint64_t frames, std::optional<std::uint32_t> pc);

 private:
  WaveRequest& request_;
  VerilatedFstC file_;
};

}  // namespace sim::rtl
