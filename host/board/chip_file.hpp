// The file that keeps a simulated board's flash chip between runs.
#pragma once

#include <filesystem>

#include "host/world/disk.hpp"
#include "sim/pins/flash_chip.hpp"

namespace host::board {

class ChipFile {
 public:
  // Fills the chip from the file, if there is one. Throws if that is no chip's, or cannot be
  // written, or another program is using it. The chip must outlive this.
  ChipFile(const std::filesystem::path& path, sim::pins::FlashChip& chip);

  bool existed() const { return existed_; }
  // Replaces the file, and keeps other programs off the new one.
  void save();

 private:
  world::WorldLock lock_;
  sim::pins::FlashChip& chip_;
  bool existed_;
};

}  // namespace host::board
