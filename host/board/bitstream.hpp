// A bitstream's file, and what it tells of the board that it is for.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace host::board {

struct Bitstream {
  std::filesystem::path file;
  std::string_view usual_programmer;
  std::uint32_t most_flash_bytes;  // of the chips that such boards carry
};

// The file, or else the installed bitstream of the board with that name. Throws unless it is a
// bitstream that ends before the firmware begins.
Bitstream find_bitstream(const std::filesystem::path& name);

}  // namespace host::board
