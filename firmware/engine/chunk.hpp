// A chunk of 16 x 16 x 16 cells, in the form that is quick to fill and to encode.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/blocks.hpp"
#include "engine/vector.hpp"

namespace engine {

static_assert(std::endian::native == std::endian::little, "cells are handled four to a word");

inline constexpr int kChunkBits = 4;
inline constexpr int kChunkSide = 1 << kChunkBits;
inline constexpr int kChunkArea = kChunkSide * kChunkSide;

// A cell of ring r is 2^r blocks wide.
inline constexpr int kMostRings = 4;

// The chunk whose first cell is at 16 * `at`, counted in its ring's cells.
struct ChunkAddress {
  int ring = 0;
  Int3 at;

  static constexpr ChunkAddress holding(Int3 block, int ring) {
    const int shift = kChunkBits + ring;
    return {ring, {block.x >> shift, block.y >> shift, block.z >> shift}};
  }
  friend bool operator==(const ChunkAddress&, const ChunkAddress&) = default;
};

class Chunk {
 public:
  // A cell's kind above its place in the palette. Air is 0 and has no place.
  using Cell = std::uint8_t;
  static constexpr int kIndexBits = 6;
  static constexpr unsigned kIndexMask = (1 << kIndexBits) - 1;
  static_assert(kNaturalTypes <= 1 << kIndexBits);

  // The 16 cells above one another, lowest first.
  struct alignas(16) Pillar {
    std::array<std::uint32_t, 4> words;

    Cell& operator[](int y) { return reinterpret_cast<Cell*>(words.data())[y]; }
    Cell operator[](int y) const { return reinterpret_cast<const Cell*>(words.data())[y]; }
  };

  // Empties the palette. Every pillar must then be written.
  void restart() {
    cell_of_ = {};
    palette_size_ = 0;
  }
  // The cell that stands for a block other than air, which joins the palette if it is new.
  Cell cell_for(Block block) {
    const Cell cell = cell_of_[block];
    return cell != 0 ? cell : add_to_palette(block);
  }

  Pillar& pillar(int x, int z) { return pillars_[z * kChunkSide + x]; }
  const Pillar& pillar(int x, int z) const { return pillars_[z * kChunkSide + x]; }
  std::span<const Block> palette() const { return {palette_.data(), palette_size_}; }
  Block block(Int3 at) const {
    const Cell cell = pillar(at.x, at.z)[at.y];
    return cell == 0 ? kAir : palette_[cell & kIndexMask];
  }

 private:
  [[gnu::cold, gnu::noinline]] Cell add_to_palette(Block block) {
    const unsigned kind = static_cast<unsigned>(kind_of(block));
    cell_of_[block] = static_cast<Cell>(kind << kIndexBits | palette_size_);
    palette_[palette_size_++] = block;
    return cell_of_[block];
  }

  std::array<Cell, kNaturalTypes> cell_of_{};
  std::array<Block, 1 << kIndexBits> palette_{};
  unsigned palette_size_ = 0;
  std::array<Pillar, kChunkArea> pillars_;
};

}  // namespace engine
