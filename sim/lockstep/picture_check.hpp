// Compares each picture that the RTL's raycaster stores with the one that its model draws.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "sim/fast/raycaster.hpp"
#include "sim/rtl_options.hpp"

namespace sim::lockstep {

// Bytes of RAM, by their offset from its base.
struct Region {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;

  bool overlaps(const Region& other) const {
    return offset < other.offset + other.size && other.offset < offset + size;
  }
};

// The picture that a register of the raycaster or the display points to.
Region picture_region(std::uint32_t address, bool native);

class PictureCheck {
 public:
  // `ram` is the model's, and gets each picture once it is checked. `sdram` is the RTL's.
  PictureCheck(const BoardModel& board, std::span<std::uint8_t> ram, LockstepTally::Images& tally);

  void reset();
  // A register of the raycaster.
  void write(std::uint32_t address, std::uint32_t value);
  // The CPU has stored to RAM.
  void note_store(const Region& bytes);
  // Call after each CPU clock. Throws Mismatch for the first wrong pixel, in reading order.
  void clock(bool raycaster_idle, std::span<const std::uint8_t> sdram);

  // Whether the raycaster may be changing these bytes.
  bool drawing_over(const Region& bytes) const;

 private:
  struct Job {
    raycast::Picture expected;
    Region target;
    std::vector<bool> overwritten;  // by the CPU, for each byte
    bool comparable = true;
    std::optional<std::uint64_t> due;  // once the raycaster has finished
  };

  bool busy() const { return !jobs_.empty() && !jobs_.back().due; }
  void start();
  void check(const Job& job, std::span<const std::uint8_t> sdram);

  std::span<std::uint8_t> ram_;
  LockstepTally::Images& tally_;
  fast::Raycaster registers_;  // never started
  std::deque<Job> jobs_;
  std::uint64_t now_ = 0;
};

}  // namespace sim::lockstep
