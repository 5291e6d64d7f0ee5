// What only the RTL machine can do. Whatever these options point to must outlive the machine.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "sim/instruments/trigger.hpp"
#include "sim/machine.hpp"

namespace sim {

// What has been found to agree with the fast model. docs/design/simulation.md says what is skipped.
struct LockstepTally {
  struct Images {
    std::uint64_t compared = 0;
    std::uint64_t skipped = 0;
  };
  std::uint64_t instructions = 0;
  Images pictures;  // from the raycaster
  Images frames;    // on the LCD
};

struct HardwareCounts {
  std::uint64_t cycles = 0;          // CPU clocks
  std::uint64_t drawing_cycles = 0;  // those in which the raycaster was busy
  std::uint64_t code_misses = 0;
  std::uint64_t data_misses = 0;
  std::uint64_t passes = 0;
  std::uint64_t retries = 0;
  // 16-byte lines that each client of the SDRAM moved.
  std::uint64_t scan_lines = 0;
  std::uint64_t cpu_lines = 0;
  std::uint64_t fetch_lines = 0;
  std::uint64_t store_lines = 0;
};

struct WaveRequest {
  std::filesystem::path file;  // FST; it is made when the trigger fires
  Trigger trigger;
};

struct RtlOptions {
  BoardModel board = kDefaultBoard;
  std::uint32_t seed = 1;
  LockstepTally* lockstep = nullptr;  // the machine throws lockstep::Mismatch at a difference
  HardwareCounts* counts = nullptr;   // added to as the machine runs
  WaveRequest* waves = nullptr;       // only of the default board
  bool clock_idle_raycaster = false;  // slower, and otherwise the same
  bool mixed = false;                 // the raycaster's model stands in for its RTL
};

// Whether the program was linked with it. If not, the two functions below throw this message.
bool has_rtl_machine();
inline constexpr const char* kNoRtlMachine =
    "'make run' built this program without the RTL model: run 'make' to add it";

std::unique_ptr<Machine> make_rtl_machine(const RtlOptions& options);

// A GTKWave save file that shows the main signals of the FST file `waves`.
std::string gtkwave_layout(const std::filesystem::path& waves);

}  // namespace sim
