// A stretch of SDRAM, handed out once at start-up and never given back.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace engine {

// On the soft CPU a pointer is its own bus address. On the host the SDRAM is an ordinary array.
class Arena {
 public:
  static constexpr std::size_t kLineBytes = 16;

  // `bytes` start on a line, and the raycaster finds them at `address`.
  Arena(std::span<std::uint8_t> bytes, std::uint32_t address)
      : start_(bytes.data()), rest_(bytes), address_(address) {}

  std::size_t bytes_left() const { return rest_.size(); }

  // Whole lines, which the caller has made sure are left. They hold anything.
  template <typename T>
  std::span<T> take(std::size_t count) {
    T* const first = reinterpret_cast<T*>(rest_.data());
    rest_ = rest_.subspan((count * sizeof(T) + kLineBytes - 1) / kLineBytes * kLineBytes);
    return {first, count};
  }

  std::uint32_t address_of(const void* taken) const {
    return address_ + static_cast<std::uint32_t>(static_cast<const std::uint8_t*>(taken) - start_);
  }
  std::uint32_t* words_at(std::uint32_t address) const {
    return reinterpret_cast<std::uint32_t*>(start_ + (address - address_));
  }

 private:
  std::uint8_t* start_;
  std::span<std::uint8_t> rest_;
  std::uint32_t address_;
};

}  // namespace engine
