// Streams of bits, the lowest of each byte and of each number first.
//
// A count n >= 1 with k bits below its highest is k zeros, a one, and then those k bits.
#pragma once

#include <cstdint>

#include "engine/storage/key.hpp"

namespace engine::storage {

class BitWriter {
 public:
  // The caller knows that `out` has room.
  explicit BitWriter(std::uint8_t* out) : start_(out), next_(out) {}

  // `value` fits in `bits`, which is 24 at most.
  void put(std::uint32_t value, unsigned bits) {
    held_ |= value << held_bits_;
    for (held_bits_ += bits; held_bits_ >= 8; held_bits_ -= 8, held_ >>= 8) *next_++ = held_;
  }
  void put_count(std::uint32_t count) {
    unsigned low_bits = 0;
    while (count >> low_bits > 1) ++low_bits;
    put(1U << low_bits, low_bits + 1);
    put(count - (1U << low_bits), low_bits);
  }
  // Fills the last byte with zeros.
  Bytes finish() {
    put(0, -held_bits_ % 8);
    return {start_, next_};
  }

 private:
  std::uint8_t* start_;
  std::uint8_t* next_;
  std::uint32_t held_ = 0;
  unsigned held_bits_ = 0;
};

// Reads zeros past the end, so that a decoder need only ask ended_exactly() when it is done.
class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {}

  // 24 bits at most.
  std::uint32_t get(unsigned bits) {
    for (; held_bits_ < bits; held_bits_ += 8, ++next_) {
      if (next_ < bytes_.size()) held_ |= std::uint32_t{bytes_[next_]} << held_bits_;
    }
    const std::uint32_t value = held_ & ((1U << bits) - 1);
    held_ >>= bits;
    held_bits_ -= bits;
    return value;
  }
  // Anything too long for a count of cells comes out as 2^13 or more.
  std::uint32_t get_count() {
    constexpr unsigned kTooManyBits = 13;
    unsigned low_bits = 0;
    while (low_bits < kTooManyBits && get(1) == 0) ++low_bits;
    return 1U << low_bits | get(low_bits);
  }
  bool ended_exactly() const { return next_ == bytes_.size() && held_ == 0; }

 private:
  Bytes bytes_;
  std::size_t next_ = 0;
  std::uint32_t held_ = 0;
  unsigned held_bits_ = 0;
};

}  // namespace engine::storage
