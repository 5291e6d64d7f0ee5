// Where the time goes: in the firmware, in the hardware and in the picture.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "sim/instruments/functions.hpp"
#include "sim/retired.hpp"
#include "sim/rtl_options.hpp"

namespace sim {

// Charges each instruction with the clocks since the one before it, so stalls are counted too.
class FirmwareProfile {
 public:
  void note(std::uint64_t cycle, const Retired& record);
  // The next record is from another machine, with a clock of its own.
  void change_machine() { last_cycle_.reset(); }

  // A table of the functions, the costliest first.
  std::string report(const Functions& functions) const;

 private:
  struct Cost {
    std::uint64_t cycles = 0;
    std::uint64_t instructions = 0;
  };

  std::unordered_map<std::uint32_t, Cost> by_pc_;
  Cost asleep_;
  bool after_wfi_ = false;
  std::optional<std::uint64_t> last_cycle_;
};

// Cache misses, lane use and the SDRAM's use by each client.
std::string hardware_report(const HardwareCounts& counts, const BoardModel& board);

// The passes that each pixel takes, as colours, for the raycaster's settings and the world as they
// are now. The CPU must be halted.
Frame heat_map(Machine& machine);

}  // namespace sim
