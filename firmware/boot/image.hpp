// The firmware image in flash: this header, then the start of RAM.
#pragma once

#include <cstdint>

#include "engine/wire/service.hpp"
#include "gen/regs.hpp"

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

  // What the header alone shows to be wrong.
  engine::service::BootFailure fault() const;
};

inline constexpr std::uint32_t kLongestProgram = regs::kFlashFirmwareBytes - sizeof(ImageHeader);

inline engine::service::BootFailure ImageHeader::fault() const {
  using Failure = engine::service::BootFailure;
  if (magic != kImageMagic) return Failure::kNoImage;
  if (version != kImageVersion) return Failure::kVersion;
  const bool aligned = (length | entry) % 4 == 0;
  const bool entry_inside = entry - regs::ram::kBase < length;
  return length <= kLongestProgram && aligned && entry_inside ? Failure::kNone : Failure::kHeader;
}

}  // namespace boot
