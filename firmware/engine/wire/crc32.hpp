// The CRC-32 of zlib and Ethernet, which guards frames, firmware images and saved worlds.
//
// The boot ROM includes this file, so a change here needs a new bitstream.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace engine {

// For bytes that come one at a time.
class Crc32 {
 public:
  // `so_far` is the value for the bytes that came before.
  explicit Crc32(std::uint32_t so_far = 0) : state_(~so_far) {}

  [[gnu::always_inline]] void add(std::uint8_t byte) {
    state_ = state_ >> 8 ^ kShiftedOut[(state_ ^ byte) & 0xFF];
  }
  std::uint32_t value() const { return ~state_; }

 private:
  // Entry n is what the state's low byte, being n, becomes when it is shifted out.
  static constexpr std::array<std::uint32_t, 256> kShiftedOut = [] {
    constexpr std::uint32_t kPolynomial = 0xEDB8'8320;
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
      std::uint32_t state = byte;
      for (int bit = 0; bit < 8; ++bit) state = state >> 1 ^ (state & 1) * kPolynomial;
      table[byte] = state;
    }
    return table;
  }();

  std::uint32_t state_;
};

[[gnu::noinline]] inline std::uint32_t crc32(std::span<const std::uint8_t> bytes,
                                             std::uint32_t so_far = 0) {
  Crc32 crc(so_far);
  for (const std::uint8_t byte : bytes) crc.add(byte);
  return crc.value();
}

}  // namespace engine
