// One line of text, built without a heap.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "gen/regs.hpp"

namespace game {

// What does not fit across the screen is left out.
class Line {
 public:
  struct Hex {
    std::uint32_t value;
  };

  struct Unsigned {
    std::uint32_t value;
  };

  // These are not inlined, since the firmware has hundreds of calls to them.
  [[gnu::noinline]] Line() { characters_.fill(' '); }

  [[gnu::noinline]] Line& operator<<(std::string_view text) {
    for (const char character : text) {
      if (size_ < characters_.size()) characters_[size_++] = character;
    }
    return *this;
  }
  Line& operator<<(int number) { return decimal(number); }
  Line& operator<<(Unsigned number) { return decimal(number.value); }
  Line& operator<<(Hex hex) {
    for (int shift = 28; shift >= 0; shift -= 4) {
      *this << std::string_view(&"0123456789abcdef"[hex.value >> shift & 15], 1);
    }
    return *this;
  }

  // Goes on from that column, unless it is already past it.
  Line& pad_to(std::size_t column) {
    size_ = std::clamp(column, size_, characters_.size());
    return *this;
  }

  std::string_view text() const { return {characters_.data(), size_}; }
  // With spaces to the edge of the screen.
  std::string_view padded() const { return {characters_.data(), characters_.size()}; }

 private:
  template <typename Number>
  [[gnu::noinline]] Line& decimal(Number number) {
    std::array<char, 11> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    return *this << std::string_view(digits.data(), end);
  }

  std::array<char, regs::kTextColumns> characters_{};
  std::size_t size_ = 0;
};

}  // namespace game
