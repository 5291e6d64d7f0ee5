// The flash chip behind the `spi` block.
#pragma once

#include "drivers/spi.hpp"
#include "drivers/world_flash.hpp"

namespace flash {

// From engine::storage::kWorldOffset on, so the bitstream and the firmware are out of its reach.
using Chip = WorldFlash<Bus>;

}  // namespace flash
