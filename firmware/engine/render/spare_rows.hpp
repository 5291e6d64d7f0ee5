// Room for materials and light in a finest ring that is under half as wide as its slots. Its chunks
// at one z then have the brick nodes of the slots at z + 8 to themselves: a row of 16 KiB in each
// layer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/render/encoder.hpp"

namespace engine {

// A page takes one place of 2 KiB, or two. Nothing here writes to them, so one may be given back
// after the ring has moved onto it.
class SpareRows {
 public:
  SpareRows() = default;
  explicit SpareRows(std::span<Node> brick_nodes)
      : words_(brick_nodes.front().data(), 4 * brick_nodes.size()) {}

  bool holds(const std::uint32_t* page) const {
    return page >= words_.data() && page < words_.data() + words_.size();
  }
  // Those of two places.
  unsigned pages_left(int z) const {
    return words_.empty() ? 0 : std::popcount(free_pairs(row_for(z)));
  }

  // Null if there is no room.
  std::uint32_t* take(int z, bool is_double) {
    const unsigned row = row_for(z);
    const std::uint64_t pairs = free_pairs(row), halves = ~taken_[row] & ~(3 * pairs);
    const std::uint64_t choices = is_double || halves == 0 ? pairs : halves;
    if (words_.empty() || choices == 0) return nullptr;
    const unsigned place = std::countr_zero(choices);
    taken_[row] |= places(place, is_double);
    return &words_[((place / kPlacesInARow * kRows + row) * kPlacesInARow + place % kPlacesInARow) *
                   kPlaceWords];
  }
  void give_back(const std::uint32_t* page, bool is_double) {
    const unsigned n = (page - words_.data()) / kPlaceWords, rows = n / kPlacesInARow;
    taken_[rows % kRows] &= ~places(rows / kRows * kPlacesInARow + n % kPlacesInARow, is_double);
  }

 private:
  static constexpr unsigned kPlaceWords = 512, kPlacesInARow = 8;
  static constexpr unsigned kRows = 16;  // in a layer

  static unsigned row_for(int z) { return (z + kRows / 2) % kRows; }
  static std::uint64_t places(unsigned first, bool is_double) {
    return std::uint64_t{is_double ? 3U : 1U} << first;
  }
  std::uint64_t free_pairs(unsigned row) const {
    return ~(taken_[row] | taken_[row] >> 1) & 0x5555'5555'5555'5555;
  }

  std::span<std::uint32_t> words_;
  std::array<std::uint64_t, kRows> taken_{};  // by z: a bit for each place, layer by layer
};

}  // namespace engine
