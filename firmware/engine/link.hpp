// Messages on a serial line, among plain console text. Both ends use this one codec.
//
//   frame = kStart, escaped(type, sequence, fields, CRC-32 of those), kEnd
//
// Numbers are little endian. The three marker bytes never occur in ASCII or UTF-8 text, and kStart
// never occurs inside a frame, so whatever noise came before, the next whole frame is understood.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/messages.hpp"

namespace engine::link {

inline constexpr std::uint8_t kStart = 0xFA;
inline constexpr std::uint8_t kEnd = 0xFB;
inline constexpr std::uint8_t kEscape = 0xFC;  // the next byte has had its top bit flipped
inline constexpr std::size_t kLongestBody = 80;

struct Packet {
  std::uint8_t sequence = 0;
  Message message;

  friend bool operator==(const Packet&, const Packet&) = default;
};

// A packet as it goes on the wire.
class Frame {
 public:
  explicit Frame(Packet packet);
  std::span<const std::uint8_t> bytes() const { return {bytes_.data(), size_}; }

 private:
  std::array<std::uint8_t, 2 * kLongestBody + 2> bytes_{};
  std::size_t size_ = 0;
};

class Decoder {
 public:
  // What one more byte amounts to: console text, the end of a good packet, or neither.
  struct Result {
    std::optional<char> text;
    const Packet* packet = nullptr;  // good until the next call
  };
  Result take(std::uint8_t byte);

 private:
  enum class State : std::uint8_t { kText, kBody, kEscaped };
  State state_ = State::kText;
  std::array<std::uint8_t, kLongestBody> body_{};
  std::size_t size_ = 0;
  std::optional<Packet> packet_;
};

// The CRC of zlib and Ethernet.
std::uint32_t crc32(std::span<const std::uint8_t> bytes);

}  // namespace engine::link
