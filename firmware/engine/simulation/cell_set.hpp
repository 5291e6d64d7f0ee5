// The cells that a search has found, in the order of their finding, at four bytes each.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>

#include "engine/base/list.hpp"
#include "engine/physics/fixed.hpp"

namespace engine {

template <std::uint16_t Capacity>
class CellSet {
 public:
  using Index = std::uint16_t;
  // It holds cells within so many blocks of the first, along each axis.
  static constexpr int kReach = 511;

  void restart(const Int3& first) {
    std::memset(by_code_.data(), UINT8_MAX, sizeof by_code_);
    codes_.clear();
    first_ = first;
    add(first);
  }
  Index size() const { return codes_.size(); }
  bool has_room_for(const Int3& cell) const { return !codes_.full() && is_in_reach(cell); }
  Int3 operator[](Index index) const {
    const auto part = [code = codes_[index]](int lsb) {
      return static_cast<int>(code >> lsb & 1023) - kReach;
    };
    return first_ + Int3{part(0), part(20), part(10)};
  }

  std::optional<Index> find(const Int3& cell) const {
    const Index index = is_in_reach(cell) ? by_code_[place_of(code_of(cell))] : kNone;
    return index != kNone ? std::optional(index) : std::nullopt;
  }
  // One that it has room for, and lacks.
  Index add(const Int3& cell) {
    const std::uint32_t code = code_of(cell);
    by_code_[place_of(code)] = size();
    codes_.add(code);
    return size() - 1;
  }

  // Each has a mark, for a second pass.
  void mark(Index index) { codes_[index] |= kMark; }
  bool is_marked(Index index) const { return (codes_[index] & kMark) != 0; }

 private:
  static constexpr Index kNone = UINT16_MAX;
  static constexpr std::uint32_t kMark = 1U << 31;

  bool is_in_reach(const Int3& cell) const { return are_within(cell, first_, kReach); }
  std::uint32_t code_of(const Int3& cell) const {
    const auto [x, y, z] = cell - first_;
    return (x + kReach) | (z + kReach) << 10 | (y + kReach) << 20;
  }
  // Open addressing. Cells side by side get places side by side, for the sake of the data cache.
  unsigned place_of(std::uint32_t code) const {
    constexpr unsigned kProbeStride = 2731;
    for (unsigned place = code + 67 * (code >> 10) + 1109 * (code >> 20);; place += kProbeStride) {
      const Index index = by_code_[place %= by_code_.size()];
      if (index == kNone || (codes_[index] & ~kMark) == code) return place;
    }
  }

  Int3 first_;
  List<std::uint32_t, Capacity> codes_;
  alignas(4) std::array<Index, 2 * Capacity> by_code_;
};

}  // namespace engine
