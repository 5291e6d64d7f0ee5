// Firmware in the form that the boot ROM loads (boot/image.hpp), and its way into a board.
#pragma once

#include <string>

#include "host/board/rom.hpp"
#include "host/support/files.hpp"

namespace host::board {

struct FirmwareImage {
  std::string name;
  Buffer bytes;
};

// From that ELF file or image, or else the built-in game.
FirmwareImage load_firmware_image(const OptionalPath& file);

// Replaces the firmware in the flash. The old one or the new one boots if this is interrupted.
void upload(Rom& rom, const FirmwareImage& image, bool show_progress);
// Runs it until the next reset, and leaves the flash alone.
void run_from_ram(Rom& rom, const FirmwareImage& image, bool show_progress);

}  // namespace host::board
