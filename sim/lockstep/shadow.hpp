// The fast machine's CPU, raycaster and display, run as a shadow of the RTL on a RAM of their own.
//
// It takes from the RTL only what depends on time: what devices answer, the clock counts, and the
// moments of interrupts, finished pictures and vertical syncs. All else must agree, or it throws
// Mismatch.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/iss/hart.hpp"
#include "sim/lockstep/frame_check.hpp"
#include "sim/lockstep/picture_check.hpp"
#include "sim/retired.hpp"

namespace sim::lockstep {

class Shadow : private iss::Bus {
 public:
  // What the RTL shows after one CPU clock.
  struct Clock {
    std::uint64_t cycle;
    std::optional<Retired> retired;
    bool raycaster_idle;
    bool page_shown;
    std::span<const std::uint8_t> sdram;
  };

  Shadow(const BoardModel& board, const pins::LcdPanel& panel, LockstepTally& tally);

  // The SoC has been reset, and this is in its SDRAM.
  void reset(std::span<const std::uint8_t> sdram);
  void follow(const Clock& clock);

  // Whatever a debugger changes in the RTL, it must change here too.
  iss::Hart& hart() { return hart_; }
  void write_bus(std::uint32_t address, unsigned bytes, std::uint32_t value);
  void write_ram(std::uint32_t offset, std::span<const std::uint8_t> bytes);

 private:
  std::optional<std::uint32_t> fetch(std::uint32_t address) override;
  std::optional<std::uint32_t> read(std::uint32_t address, unsigned bytes) override;
  bool write(std::uint32_t address, unsigned bytes, std::uint32_t value) override;

  void follow(const Retired& record);
  void copy_racing_load(const Retired& record);
  void note_store(const Region& bytes);

  LockstepTally& tally_;
  std::vector<std::uint8_t> ram_;
  std::vector<std::uint8_t> rom_;
  iss::Hart hart_;
  PictureCheck pictures_;
  FrameCheck frames_;
  Retired record_;  // the one being followed
};

}  // namespace sim::lockstep
