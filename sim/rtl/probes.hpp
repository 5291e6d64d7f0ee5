// Reads the outputs that soc_harness.sv has for the instruments.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "sim/retired.hpp"
#include "sim/rtl_options.hpp"

namespace sim::rtl {

std::optional<Retired> retirement(const auto& soc) {
  if (soc.retired_o == 0 && soc.trapped_o == 0) return std::nullopt;
  return Retired{.trap = soc.trapped_o != 0,
                 .pc = soc.pc_o,
                 .instruction = soc.instruction_o,
                 .rd = soc.rd_o,
                 .strobe = soc.store_strobe_o,
                 .address = soc.store_address_o,
                 .value = soc.store_value_o};
}

// The harness's counters start anywhere and wrap, so only their steps matter.
class Counters {
 public:
  // Call after each CPU clock. Its steps are added to `totals` if it is `valid`.
  void read(const auto& soc, bool valid, HardwareCounts& totals) {
    auto last = last_.begin();
    for (const auto& [now, total] : {std::pair{soc.drawing_cycles_o, &totals.drawing_cycles},
                                     {soc.code_misses_o, &totals.code_misses},
                                     {soc.data_misses_o, &totals.data_misses},
                                     {soc.passes_o, &totals.passes},
                                     {soc.retries_o, &totals.retries},
                                     {soc.scan_lines_o, &totals.scan_lines},
                                     {soc.cpu_lines_o, &totals.cpu_lines},
                                     {soc.fetch_lines_o, &totals.fetch_lines},
                                     {soc.store_lines_o, &totals.store_lines}}) {
      const std::uint32_t step = now - std::exchange(*last++, now);
      if (valid) *total += step;
    }
    if (valid) ++totals.cycles;
  }

 private:
  std::array<std::uint32_t, 9> last_{};
};

}  // namespace sim::rtl
