// The boot ROM's contents: the same bytes as in the RTL.
#pragma once

#include <cstdint>
#include <span>

namespace sim::fast {

std::span<const std::uint8_t> boot_rom_image();

}  // namespace sim::fast
