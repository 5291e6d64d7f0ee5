// The addresses of the last instructions that a hart retired.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace sim::iss {

struct Trail {
  static constexpr unsigned kLength = 16;

  void add(std::uint32_t pc) { pcs[count++ % kLength] = pc; }
  // 0 is the newest. No value if fewer have retired.
  std::optional<std::uint32_t> at(unsigned age) const {
    if (age >= count || age >= kLength) return std::nullopt;
    return pcs[(count - 1 - age) % kLength];
  }

  std::array<std::uint32_t, kLength> pcs{};
  std::uint64_t count = 0;
};

}  // namespace sim::iss
