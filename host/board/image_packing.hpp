// Makes and checks firmware images (boot/image.hpp), for the build and for an upload.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "boot/image.hpp"
#include "sim/elf.hpp"

namespace host::board {

// There must be room in the flash for a spare copy.
inline constexpr std::uint32_t kLongestUpload =
    regs::kFlashSpareFirmwareOffset - regs::kFlashFirmwareOffset;

// One that would be longer than that is compressed, if it has runtime/unpacker.S and then fits.
// Throws, with `name`, if the boot ROM could not load the program.
std::vector<std::uint8_t> pack_image(const sim::Program& program, std::string_view name);

// What an image too short for a header lacks is 0.
boot::ImageHeader header_of(std::span<const std::uint8_t> image);
// Whether these bytes are one whole image that the boot ROM would start.
bool is_sound_image(std::span<const std::uint8_t> image);

}  // namespace host::board
