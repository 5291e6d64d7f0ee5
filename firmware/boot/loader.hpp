// Copies the firmware image from the flash to the start of RAM.
#pragma once

#include <cstdint>

namespace boot {

// The LEDs show a failure's number.
enum class Failure : std::uint8_t { kNone, kNoFlash, kNoImage, kVersion, kHeader, kChecksum };

struct Loaded {
  Failure failure = Failure::kNone;
  std::uint32_t entry = 0;
};

Loaded load_firmware();

}  // namespace boot
