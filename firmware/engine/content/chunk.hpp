// A chunk of 16 x 16 x 16 cells, in the form that is quick to fill and to encode.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "engine/base/vector.hpp"
#include "engine/content/blocks.hpp"
#include "engine/content/chunk_data.hpp"
#include "engine/content/designs.hpp"

namespace engine {

static_assert(std::endian::native == std::endian::little, "cells are handled four to a word");

inline constexpr int kChunkBits = 4;
inline constexpr int kChunkSide = 1 << kChunkBits;
inline constexpr int kChunkArea = kChunkSide * kChunkSide;

// A cell of ring r is 2^r blocks wide. A world stores chunks of the first four. The *far* rings
// beyond are made from the last of those whenever they are loaded.
inline constexpr int kStoredRings = 4;
inline constexpr int kMostRings = 6;

// The chunk whose first cell is at 16 * `at`, counted in its ring's cells.
struct ChunkAddress {
  int ring = 0;
  Int3 at;

  static constexpr ChunkAddress holding(Int3 block, int ring) {
    const int shift = kChunkBits + ring;
    return {ring, {block.x >> shift, block.y >> shift, block.z >> shift}};
  }
  // The chunk of the next ring that has this one as an octant.
  constexpr ChunkAddress parent() const { return {ring + 1, {at.x >> 1, at.y >> 1, at.z >> 1}}; }
  constexpr bool is_far() const { return ring >= kStoredRings; }
  friend bool operator==(const ChunkAddress&, const ChunkAddress&) = default;
  void fields(auto&& visit) { visit(ring, at.x, at.y, at.z); }
};

// What the encoder takes. The generator writes one directly, and a Packer from a ChunkData.
class Chunk {
 public:
  // The kind of a cell's cube above its place in the palette. Air is 0 and has no place.
  using Cell = std::uint8_t;
  static constexpr int kIndexBits = 6;
  static constexpr unsigned kIndexMask = (1 << kIndexBits) - 1;
  static_assert(kNaturalTypes <= 1 << kIndexBits);
  static constexpr Cell cell_at(unsigned place, Kind kind) {
    return static_cast<Cell>(static_cast<unsigned>(kind) << kIndexBits | place);
  }

  // The 16 cells above one another, lowest first.
  struct alignas(16) Pillar {
    std::array<std::uint32_t, 4> words;

    Cell& operator[](int y) { return reinterpret_cast<Cell*>(words.data())[y]; }
    Cell operator[](int y) const { return reinterpret_cast<const Cell*>(words.data())[y]; }
  };

  // Writing.

  // Empties the palette and the list of custom blocks. Every pillar must then be written.
  // `source`, if there is one, is what they will be copied from, and has the custom blocks.
  void restart(const ChunkData* source = nullptr) {
    cell_of_ = {};
    palette_size_ = 0;
    flower_count_ = 0;
    overflowed_ = false;
    source_ = source;
  }
  // The cell that stands for one of nature's blocks, which joins the palette if it is new.
  Cell cell_for(Block block) {
    const Cell cell = cell_of_[block];
    return cell != 0 ? cell : cell_of_[block] = add_to_palette(block, kind_of(block));
  }
  // For any block but air. Only a chunk with a source may have more than fit.
  [[gnu::cold, gnu::noinline]] Cell add_to_palette(Block block, Kind kind) {
    overflowed_ = palette_size_ == palette_.size();
    if (overflowed_) return cell_at(0, kind);
    palette_[palette_size_] = block;
    return cell_at(palette_size_++, kind);
  }
  // At most one in each pillar.
  void plant_flower(Int3 at, Block petals) {
    flowers_[flower_count_++] = {static_cast<std::uint16_t>(ChunkData::index(at.x, at.y, at.z)),
                                 design::kFlower, static_cast<std::uint8_t>((at.x + at.z) & 3),
                                 petals};
  }
  Pillar& pillar(int x, int z) { return pillars_[z * kChunkSide + x]; }

  // Reading. Blocks keep their flags.

  const Pillar& pillar(int x, int z) const { return pillars_[z * kChunkSide + x]; }
  std::span<const Block> palette() const { return {palette_.data(), palette_size_}; }
  // If the palette is too small, the cells' places in it mean nothing, but block() is still right.
  bool overflowed() const { return overflowed_; }
  Block block(Int3 at) const {
    if (overflowed_) return source_->cells[ChunkData::index(at.x, at.y, at.z)];
    const Cell cell = pillar(at.x, at.z)[at.y];
    return cell == 0 ? kAir : palette_[cell & kIndexMask];
  }
  // In any order.
  std::span<const Custom> customs() const {
    return source_ != nullptr ? source_->customs() : std::span(flowers_).first(flower_count_);
  }

 private:
  std::array<Cell, kNaturalTypes> cell_of_{};
  std::array<Block, 1 << kIndexBits> palette_{};
  unsigned palette_size_ = 0;
  unsigned flower_count_ = 0;
  bool overflowed_ = false;
  const ChunkData* source_ = nullptr;
  std::array<Pillar, kChunkArea> pillars_;
  std::array<Custom, kChunkArea> flowers_;
};

}  // namespace engine
