// Single cells of a chunk whose custom blocks are in the order of their cells.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/content/chunk.hpp"
#include "engine/content/designs.hpp"

namespace engine {

// All that is in one cell. The soft CPU copies it by words only if it is aligned.
struct alignas(4) Contents {
  Block cube = kAir;
  std::optional<Custom> custom = {};  // only in air or water. Its `cell` is always 0 here

  friend bool operator==(const Contents&, const Contents&) = default;
};

constexpr std::uint8_t design_in(const Contents& contents) {
  return contents.custom ? contents.custom->design : std::uint8_t{design::kCube};
}

// The place of a block's cell in the chunk that holds it, and back.
constexpr unsigned index_in_chunk(const Int3& block) {
  constexpr int kMask = kChunkSide - 1;
  return ChunkData::index(block.x & kMask, block.y & kMask, block.z & kMask);
}
constexpr Int3 cell_at_index(unsigned index) {
  return {static_cast<int>(index % kChunkSide), static_cast<int>(index / kChunkArea),
          static_cast<int>(index / kChunkSide % kChunkSide)};
}

inline const Custom* find_custom(const ChunkData& chunk, unsigned index) {
  const std::span<const Custom> customs = chunk.customs();
  const auto found = std::ranges::lower_bound(customs, index, {}, &Custom::cell);
  return found != customs.end() && found->cell == index ? &*found : nullptr;
}

inline Contents contents_of(const ChunkData& chunk, unsigned index) {
  const Custom* const custom = find_custom(chunk, index);
  if (custom == nullptr) return {chunk.cells[index]};
  return {chunk.cells[index], Custom{0, custom->design, custom->turn, custom->block, custom->coat}};
}

void put_contents(ChunkData& chunk, unsigned index, const Contents& contents);
// Only the parts that are in use.
void copy_chunk(const ChunkData& from, ChunkData& to);

}  // namespace engine
