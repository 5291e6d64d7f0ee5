// How the program of a firmware image begins if runtime/unpacker.S is to unpack it.
#pragma once

#include <cstdint>

#include "gen/regs.hpp"

namespace runtime {

struct PackedHeader {
  static constexpr std::uint32_t kMagic = 0x5A42'5856;  // "VXBZ"
  // The unpacker works from a copy there. Its last two instructions load `entry`, and jump.
  static constexpr std::uint32_t kCopy = regs::ram::kBase + (1 << 20);
  static constexpr std::uint32_t kMostCodeBytes = 512;

  std::uint32_t jump;
  std::uint32_t magic;
  std::uint32_t entry;
  std::uint32_t length;  // in bytes, from here to the end of the block
};

}  // namespace runtime
