// Checksummed frames on a serial line, among plain console text.
//
//   frame = kStart, escaped(body, CRC-32 of the body), kEnd
//
// The three marker bytes never occur in ASCII or UTF-8 text, and kStart never occurs inside a
// frame, so whatever noise came before, the next whole frame is understood.
//
// The boot ROM includes this file, so a change here needs a new bitstream.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/wire/crc32.hpp"

namespace engine::link {

inline constexpr std::uint8_t kStart = 0xFA;
inline constexpr std::uint8_t kEnd = 0xFB;
inline constexpr std::uint8_t kEscape = 0xFC;  // the next byte has had its top bit flipped
inline constexpr std::uint8_t kEscapeFlip = 0x80;
inline constexpr std::size_t kCrcBytes = 4;

constexpr bool is_marker(std::uint8_t byte) { return byte >= kStart && byte <= kEscape; }

// Calls `put` with each byte of the frame.
void write_frame(std::span<const std::uint8_t> body, auto&& put) {
  std::uint32_t crc = crc32(body);
  put(kStart);
  for (std::size_t index = 0; index < body.size() + kCrcBytes; ++index) {
    const auto byte = index < body.size() ? body[index] : static_cast<std::uint8_t>(crc);
    if (index >= body.size()) crc >>= 8;
    if (is_marker(byte)) put(kEscape);
    put(is_marker(byte) ? static_cast<std::uint8_t>(byte ^ kEscapeFlip) : byte);
  }
  put(kEnd);
}

// Finds frames whose body has up to `Longest` bytes.
template <std::size_t Longest>
class Deframer {
 public:
  // What one more byte amounts to: console text, the end of a good frame, or neither.
  struct Result {
    std::optional<char> text;
    std::span<std::uint8_t> body;  // aligned to a word, and good until the next call
  };

  Result take(std::uint8_t byte) {
    Result result;
    if (byte == kStart) {
      state_ = State::kBody;
      size_ = 0;
    } else if (state_ == State::kText) {
      if (!is_marker(byte)) result.text = static_cast<char>(byte);
    } else if (byte == kEnd) {
      if (state_ == State::kBody && intact()) result.body = {bytes_.data(), size_ - kCrcBytes};
      state_ = State::kText;
    } else if (size_ == bytes_.size()) {
      state_ = State::kText;  // the end was lost
    } else if (byte == kEscape) {
      state_ = State::kEscaped;
    } else {
      bytes_[size_++] = state_ == State::kEscaped ? byte ^ kEscapeFlip : byte;
      state_ = State::kBody;
    }
    return result;
  }

 private:
  enum class State : std::uint8_t { kText, kBody, kEscaped };

  // Any bytes followed by their own CRC have this one.
  static constexpr std::uint32_t kResidue = 0x2144'DF1C;
  bool intact() const { return size_ >= kCrcBytes && crc32({bytes_.data(), size_}) == kResidue; }

  State state_ = State::kText;
  std::size_t size_ = 0;
  alignas(std::uint32_t) std::array<std::uint8_t, Longest + kCrcBytes> bytes_{};
};

}  // namespace engine::link
