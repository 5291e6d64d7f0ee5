// The firmware image in flash, as pack.py writes it: this header, then the start of RAM.
#pragma once

#include <cstdint>

namespace boot {

inline constexpr std::uint32_t kImageMagic = 0x4642'5856;  // "VXBF"
inline constexpr std::uint32_t kImageVersion = 1;

// Little endian.
struct ImageHeader {
  std::uint32_t magic;
  std::uint32_t version;
  std::uint32_t length;  // bytes after the header, a multiple of 4
  std::uint32_t entry;   // an address within them
  std::uint32_t crc;     // zlib's CRC-32 of the fields above and of those bytes
};

}  // namespace boot
