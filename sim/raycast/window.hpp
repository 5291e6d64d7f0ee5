// The world as it lies in SDRAM (docs/window.md), read as the raycaster reads it.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

#include "sim/raycast/raycast_model.hpp"

namespace sim::raycast {

// What a node says of one child. In a region node, Solid means that the chunk is absent.
enum Kind : std::uint32_t { kAir, kSolid, kWater, kMixed, kAbsent = kSolid };

// The address arithmetic is written once for single numbers and for vectors of them.

// The number of a node's child, from the two lowest bits of each coordinate.
template <typename T>
[[gnu::always_inline]] constexpr T child_number(T x, T y, T z) {
  return (y & 2) << 4 | (z & 2) << 3 | (x & 2) << 2 | (y & 1) << 2 | (z & 1) << 1 | (x & 1);
}

// A cell of one ring. The coordinates' bits beyond the ring's size are ignored.
template <typename T>
struct BasicCell {
  T ring, x, y, z;

  [[gnu::always_inline]] T region() const {
    return ring << 5 | (y >> 6 & 1) << 4 | (z >> 6 & 3) << 2 | (x >> 6 & 3);
  }
  [[gnu::always_inline]] T slot() const {
    return ring << 11 | (y >> 4 & 7) << 8 | (z >> 4 & 15) << 4 | (x >> 4 & 15);
  }
  [[gnu::always_inline]] T chunk_in_region() const { return child_number(x >> 4, y >> 4, z >> 4); }
  [[gnu::always_inline]] T brick_in_chunk() const { return child_number(x >> 2, y >> 2, z >> 2); }
  [[gnu::always_inline]] T cell_in_brick() const { return child_number(x, y, z); }
};

using Cell = BasicCell<std::uint32_t>;

struct Window {
  Window(const Registers& registers, std::span<const std::uint8_t> memory)
      : ram(memory.data()),
        address_mask(memory.size() - 1),
        region_nodes(registers[regs::raycaster::kRegionNodes] & ~15U),
        chunk_nodes(registers[regs::raycaster::kChunkNodes] & ~15U),
        brick_nodes(registers[regs::raycaster::kBrickNodes] & ~15U),
        chunk_table(registers[regs::raycaster::kChunkTable] & ~15U),
        colour_table(registers[regs::raycaster::kColourTable] & ~15U) {}

  // `address` is a multiple of the size of T.
  template <typename T>
  T read(std::uint32_t address) const {
    T value{};
    std::memcpy(&value, ram + (address & address_mask), sizeof value);
    return value;
  }

  std::uint32_t block_type(const Cell& cell) const {
    const auto descriptor = read<std::uint32_t>(chunk_table + 4 * cell.slot());
    const std::uint32_t form = descriptor & 3;
    if (form == 0) return descriptor >> 16;
    const std::uint32_t types = descriptor & ~15U;
    std::uint32_t index = cell.brick_in_chunk() << 6 | cell.cell_in_brick();
    if (form == 1) index = read<std::uint8_t>(types + 32 + index / 2) >> (index % 2 * 4) & 15;
    return read<std::uint16_t>(types + 2 * index);
  }

  std::uint16_t colour(std::uint32_t type, bool top) const {
    return read<std::uint16_t>(colour_table + 4 * type + (top ? 0 : 2));
  }

  const std::uint8_t* ram;
  std::uint32_t address_mask;
  std::uint32_t region_nodes, chunk_nodes, brick_nodes, chunk_table, colour_table;
};

}  // namespace sim::raycast
