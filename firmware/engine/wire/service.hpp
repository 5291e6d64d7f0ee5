// The host's requests to a board, and the replies. engine/wire/framing.hpp carries them.
//
// The host sends one request at a time, and again until a reply with its sequence number arrives.
// Carrying out a request twice does no harm. A reply is the request's header with a result, then
// data.
//
// The boot ROM includes this file, so a change here needs a new bitstream.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace engine::service {

static_assert(std::endian::native == std::endian::little, "these structures travel as they are");

inline constexpr std::uint32_t kProtocol = 1;
inline constexpr std::uint32_t kLongestData = 1024;
inline constexpr std::uint32_t kFlashPage = 256;
inline constexpr std::uint32_t kFlashSector = 4 << 10;
inline constexpr std::uint32_t kFlashBlock = 64 << 10;
// After this much silence from the host, the boot ROM starts the firmware if it can.
inline constexpr std::uint32_t kRomWaitSeconds = 5;
// And after this much, a game that stands still goes on.
inline constexpr std::uint32_t kHoldSeconds = 2;
// Where the boot ROM is entered to serve the host, from its base.
inline constexpr std::uint32_t kRomServiceEntry = 4;

// The numbers below these are the game's own messages.
enum class Operation : std::uint8_t {
  // The boot ROM and the game serve these.
  kIdentify = 0x80,  // gives an Identity
  kEnterRom,         // the game saves, replies, and leaves for the boot ROM
  kReadBus,          // whole words of RAM or registers; the game stands still until kProceed
  kProceed,          // the boot ROM starts the firmware in the flash, and the game goes on
  // Only the game serves this one.
  kReadCpu,  // gives pc and x1-x31
  // Only the boot ROM serves these.
  kReadFlash,
  kChecksum,  // gives the CRC-32 of up to a block of flash
  kErase,     // one aligned sector or block, above the bitstream
  kProgram,   // above the bitstream
  kWriteRam,  // where the firmware goes
  kRun,       // jumps to `address`

};

enum class Result : std::uint8_t {
  kRequest,  // this is no reply
  kDone,
  kNotServed,   // by whoever is listening
  kOutOfRange,  // the address or the length
  kFailed,      // the flash stayed busy, or the game could not save
};

struct Header {
  Operation operation;
  Result result;
  std::uint16_t sequence;
  std::uint32_t address;
  std::uint32_t length;  // in bytes
};

// Why the boot ROM has not started the firmware. The LEDs show the number.
enum class BootFailure : std::uint32_t {
  kNone,
  kNoFlash,
  kNoImage,
  kVersion,
  kHeader,
  kChecksum,
  kSdramSilent,
  kSdramData,
  kSdramAddress,
};

struct Identity {
  std::uint32_t protocol;
  std::uint32_t in_rom;  // if 0 the game has answered, and the rest are 0
  BootFailure failure;
  std::uint32_t flash_id;  // JEDEC: maker, type, capacity
  std::uint32_t flash_bytes;
};

// Room for any request or reply.
struct Body {
  Header header;
  union {
    std::array<std::uint8_t, kLongestData> bytes;
    std::array<std::uint32_t, kLongestData / 4> words;
    Identity identity;
  };

  std::span<const std::uint8_t> with_data(std::uint32_t length) const {
    return {reinterpret_cast<const std::uint8_t*>(this), sizeof header + length};
  }
};

inline bool is_request(std::span<const std::uint8_t> frame) {
  return frame.size() >= sizeof(Header) && Operation{frame[0]} >= Operation::kIdentify &&
         Result{frame[1]} == Result::kRequest;
}

// Whether `length` bytes from `address` lie in the `size` bytes from `base`.
constexpr bool lies_within(const Header& header, std::uint32_t base, std::uint32_t size) {
  const std::uint32_t offset = header.address - base;
  return offset <= size && header.length <= size - offset;
}

}  // namespace engine::service
