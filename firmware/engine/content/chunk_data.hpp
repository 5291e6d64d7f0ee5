// A chunk as it is edited and stored: every cell's block, and the custom blocks among them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "engine/content/content.hpp"

namespace engine {

// 40 KiB, of which only the cubes and the customs in use are ever touched.
struct ChunkData {
  static constexpr int kSide = 16;
  static constexpr int kCells = kSide * kSide * kSide;

  alignas(4) std::array<Block, kCells> cells{};
  std::uint32_t custom_count = 0;
  std::array<Custom, kCells> custom_slots{};

  static constexpr int index(int x, int y, int z) { return (y * kSide + z) * kSide + x; }

  // At most one in a cell. Any order is kept; that of the cells is stored in the fewest bytes, and
  // is the only one in which any may have a coat.
  std::span<Custom> customs() { return {custom_slots.data(), custom_count}; }
  std::span<const Custom> customs() const { return {custom_slots.data(), custom_count}; }
  void add(const Custom& custom) { custom_slots[custom_count++] = custom; }
  void sort_customs() { std::ranges::sort(customs(), {}, &Custom::cell); }

  void fill(Block block) {
    cells.fill(block);
    custom_count = 0;
  }

  friend bool operator==(const ChunkData& a, const ChunkData& b) {
    return a.cells == b.cells && std::ranges::equal(a.customs(), b.customs());
  }
};

}  // namespace engine
