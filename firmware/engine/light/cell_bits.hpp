// Light is worked out for 32 cells at once: two rows of a chunk, with a bit for each cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/content/chunk.hpp"

namespace engine::light {

// Cell number ChunkData::index() is bit n % 32 of word n / 32.
inline constexpr unsigned kWords = ChunkData::kCells / 32, kWordsInALayer = kWords / kChunkSide;
using CellBits = std::array<std::uint32_t, kWords>;

// The levels of one word's cells: each of these has one bit of them all, the lowest first.
using Levels = std::array<std::uint32_t, 4>;
using ChunkLevels = std::array<Levels, kWords>;

constexpr std::uint32_t any_of(const Levels& levels) {
  return levels[0] | levels[1] | levels[2] | levels[3];
}
constexpr Levels at_level(std::uint32_t cells, unsigned level) {
  return {cells * (level & 1), cells * (level >> 1 & 1), cells * (level >> 2 & 1),
          cells * (level >> 3)};
}
// The cells whose level in `a` is higher than in `b`.
constexpr std::uint32_t brighter(const Levels& a, const Levels& b) {
  std::uint32_t cells = 0;
#pragma GCC unroll 4
  for (unsigned bit = 0; bit < a.size(); ++bit) cells ^= (cells ^ a[bit]) & (a[bit] ^ b[bit]);
  return cells;
}
// Less 2^`bit`, but not below 0.
constexpr Levels dimmed(Levels levels, unsigned bit) {
  std::uint32_t borrow = ~0U;
  for (; bit < levels.size(); ++bit) borrow &= levels[bit] ^= borrow;
  return {levels[0] & ~borrow, levels[1] & ~borrow, levels[2] & ~borrow, levels[3] & ~borrow};
}
// `cell` is a single bit.
constexpr unsigned level_of(const Levels& levels, std::uint32_t cell) {
  const auto bit = [&](unsigned n) { return (levels[n] & cell) != 0 ? 1U << n : 0; };
  return bit(0) | bit(1) | bit(2) | bit(3);
}

// A set of them has a bit for each.
enum Face : std::uint8_t { kWest, kEast, kBottom, kTop, kNorth, kSouth };
inline constexpr unsigned kFaceCount = 6, kAllFaces = 63;
constexpr unsigned opposite(unsigned face) { return face ^ 1; }

// The cells of a chunk at one face, and those that they touch in the next chunk.
struct Border {
  Int3 outwards;
  unsigned first, stride, words;
  std::uint32_t cells;
  int to_other;   // added to a word's number
  unsigned turn;  // the rotation to the right that brings the other's cells to these

  constexpr std::uint32_t from_other(std::uint32_t other) const { return std::rotr(other, turn); }
};
inline constexpr std::array<Border, kFaceCount> kBorders{{
    {{-1, 0, 0}, 0, 1, kWords, 0x0001'0001, 0, 15},
    {{1, 0, 0}, 0, 1, kWords, 0x8000'8000, 0, 17},
    {{0, -1, 0}, 0, 1, kWordsInALayer, ~0U, kWords - kWordsInALayer, 0},
    {{0, 1, 0}, kWords - kWordsInALayer, 1, kWordsInALayer, ~0U, -120, 0},
    {{0, 0, -1}, 0, kWordsInALayer, kChunkSide, 0x0000'FFFF, kWordsInALayer - 1, 16},
    {{0, 0, 1}, kWordsInALayer - 1, kWordsInALayer, kChunkSide, 0xFFFF'0000, -7, 16},
}};

// Finds which faces of a chunk some cells lie at.
class FaceTally {
 public:
  constexpr void add(unsigned word, std::uint32_t cells) {
    everywhere_ |= cells;
    if (cells == 0) return;
    if (word < kWordsInALayer) faces_ |= 1U << kBottom;
    if (word >= kWords - kWordsInALayer) faces_ |= 1U << kTop;
    if (word % kWordsInALayer == 0 && cells << 16 != 0) faces_ |= 1U << kNorth;
    if (word % kWordsInALayer == kWordsInALayer - 1 && cells >> 16 != 0) faces_ |= 1U << kSouth;
  }
  constexpr bool any() const { return everywhere_ != 0; }
  constexpr unsigned faces() const {
    const auto side = [this](Face face) {
      return (everywhere_ & kBorders[face].cells) != 0 ? 1U << face : 0;
    };
    return faces_ | side(kWest) | side(kEast);
  }

 private:
  std::uint32_t everywhere_ = 0;
  unsigned faces_ = 0;
};

}  // namespace engine::light
