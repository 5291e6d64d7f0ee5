// Numbers and cells in few bytes, for what the builder's tools keep in RAM.
//
// A number takes seven bits of each byte, lowest first, and bit 7 says that another byte follows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/content/contents.hpp"

namespace engine {

class CodeWriter {
 public:
  explicit CodeWriter(std::span<std::uint8_t> room, std::size_t used = 0)
      : room_(room), size_(used) {}

  // It goes on counting what it has no room for.
  std::size_t size() const { return size_; }
  bool overflowed() const { return size_ > room_.size(); }

  void put(std::uint32_t number) {
    for (; number >= 128; number >>= 7) put_byte(number | 128);
    put_byte(number);
  }
  // The sign goes in the lowest bit.
  void put_signed(int number) { put(static_cast<std::uint32_t>(number) << 1 ^ number >> 31); }
  void put(const Contents& contents) {
    put(contents.cube << 1 | contents.custom.has_value());
    if (!contents.custom) return;
    put(contents.custom->design << 2 | contents.custom->turn);
    put(contents.custom->block);
    put(contents.custom->coat);
  }
  void put_byte(std::uint8_t byte) {
    if (size_ < room_.size()) room_[size_] = byte;
    ++size_;
  }

 private:
  std::span<std::uint8_t> room_;
  std::size_t size_;
};

// Past the end it reads zeros.
class CodeReader {
 public:
  explicit CodeReader(std::span<const std::uint8_t> bytes = {}) : rest_(bytes) {}

  bool ended() const { return rest_.empty(); }

  std::uint32_t number() {
    std::uint32_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const std::uint32_t bits = byte();
      value |= (bits & 127) << shift;
      if (bits < 128 || shift == 28) return value;
    }
  }
  int signed_number() {
    const std::uint32_t value = number();
    return static_cast<int>(value >> 1 ^ -(value & 1));
  }
  Contents contents() {
    const std::uint32_t first = number();
    const auto cube = static_cast<Block>(first >> 1);
    if (first % 2 == 0) return {cube};
    const std::uint32_t turned = number();
    return {cube,
            Custom{0, static_cast<std::uint8_t>(turned >> 2), static_cast<std::uint8_t>(turned & 3),
                   static_cast<Block>(number()), static_cast<std::uint16_t>(number())}};
  }
  std::uint8_t byte() {
    if (ended()) return 0;
    const std::uint8_t first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }

 private:
  std::span<const std::uint8_t> rest_;
};

}  // namespace engine
