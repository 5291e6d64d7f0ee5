// The world as it lies in SDRAM (docs/design/window.md), read as the raycaster reads it.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <span>

#include "sim/model/raycast/packet.hpp"
#include "sim/model/raycast/raycast_model.hpp"

namespace sim::raycast::inline PACKETS {

// What a node says of one child. In a region node, Solid means that the chunk is absent. In a
// brick node, Mixed means a custom block.
enum Kind : std::uint32_t { kAir, kSolid, kWater, kMixed, kAbsent = kSolid };

// Positions are in texels, which are 1/8 block, and wrap at 8192 blocks.
inline constexpr unsigned kTexelBits = 3;
inline constexpr std::uint32_t kTexelMask = (1U << 16) - 1;
inline constexpr std::uint32_t kMostRings = 6;

// The address arithmetic is written once for single numbers and for vectors of them.

// The number of a node's child, from the two lowest bits of each coordinate.
INLINED constexpr auto child_number(auto x, auto y, auto z) {
  return (y & 2) << 4 | (z & 2) << 3 | (x & 2) << 2 | (y & 1) << 2 | (z & 1) << 1 | (x & 1);
}

// A cell of one ring. The coordinates' bits beyond the ring's size are ignored.
template <typename Width>
struct BasicCell {
  using T = typename Width::Number;
  T ring, x, y, z;

  INLINED T region() const {
    return ring << 5 | (y >> 6 & 1) << 4 | (z >> 6 & 3) << 2 | (x >> 6 & 3);
  }
  // Rings 4 and 5 have half as many layers of slots, and share those of one ring.
  INLINED T slot() const {
    const T first =
        tabulated(ring, [](T n) INLINED_LAMBDA { return ((n << 3) - (n & n >> 2) * 4) << 8; });
    const T layers = tabulated(ring, [](T n) INLINED_LAMBDA { return (7 - (n & 4)) << 8; });
    return first | (y << 4 & layers) | (z & 0xF0) | (x >> 4 & 15);
  }
  INLINED T chunk_in_region() const { return child_number(x >> 4, y >> 4, z >> 4); }
  INLINED T cell_in_chunk() const { return spread<0>(x) | spread<1>(z) | spread<2>(y); }

 private:
  // Four bits, to every third place.
  template <unsigned First>
  INLINED static T spread(const T& along) {
    return tabulated(along, [](T n) INLINED_LAMBDA {
      return ((n & 1) | (n & 2) << 2 | (n & 4) << 4 | (n & 8) << 6) << First;
    });
  }
};

// As a template's argument, Vector itself would lose its alignment.
struct OneRay {
  using Number = std::uint32_t;
};
struct EachRay {
  using Number = Vector;
};
using Cell = BasicCell<OneRay>;
using Cells = BasicCell<EachRay>;

INLINED Cells cells_at(const Triple& texel, const Vector& ring) {
  const Vector shift = ring + kTexelBits;
  return {ring, texel[kX] >> shift, texel[kY] >> shift, texel[kZ] >> shift};
}

// A texel's number among the 512 of a custom block.
INLINED Vector texel_in_block(const Triple& texel) {
  return (texel[kY] & 4) << 6 | (texel[kZ] & 4) << 5 | (texel[kX] & 4) << 4 |
         child_number(texel[kX], texel[kY], texel[kZ]);
}

struct Window {
  static constexpr std::uint32_t kPageBytes = 8192, kSectionTablePage = 32;
  static constexpr std::uint32_t kInherit = 0x0FFF;  // a design's cell has its block's type
  static constexpr std::uint32_t kTypeMask = 0x0FFF, kBuiltBit = 15;

  Window(const Registers& registers, std::span<const std::uint8_t> memory)
      : ram(memory.data()),
        address_mask(memory.size() - 1),
        region_nodes(registers[regs::raycaster::kRegionNodes] & ~15U),
        chunk_nodes(registers[regs::raycaster::kChunkNodes] & ~15U),
        brick_nodes(registers[regs::raycaster::kBrickNodes] & ~15U),
        chunk_table(registers[regs::raycaster::kChunkTable] & ~15U),
        colour_table(registers[regs::raycaster::kColourTable] & ~15U),
        customs(registers[regs::raycaster::kCustoms] & ~15U),
        design_cells(registers[regs::raycaster::kDesignCells] & ~15U),
        light_table(registers[regs::raycaster::kLightTable] & ~15U),
        normal_table(registers[regs::raycaster::kNormalTable] & ~15U) {}

  // `address` is a multiple of the size of T.
  template <typename T>
  INLINED T read(std::uint32_t address) const {
    T value{};
    std::memcpy(&value, ram + (address & address_mask), sizeof value);
    return value;
  }
  template <typename T>
  INLINED Vector gather(const Vector& address) const {
    const Vector wrapped = address & address_mask;
#ifdef WIDE_PACKETS
    const auto word =
        Vector(_mm512_mask_i32gather_epi32(__m512i{}, 0xFFFF, __m512i(wrapped & ~3U), ram, 1));
    return sizeof(T) == 4 ? word : word >> (wrapped & 3) * 8 & std::numeric_limits<T>::max();
#else
    return gathered([&](unsigned i) INLINED_LAMBDA { return read<T>(number_in(wrapped, i)); });
#endif
  }

  // The shape of the custom block at a texel of ring 0.
  INLINED Vector variant_at(const Triple& texel) const {
    const Cells cell = cells_at(texel, Vector{});
    const Vector page =
        gather<std::uint16_t>(customs + kSectionTablePage * kPageBytes + 2 * cell.slot()) & 1023;
    return gather<std::uint16_t>(customs + page * kPageBytes + 2 * cell.cell_in_chunk()) & 2047;
  }

  INLINED std::uint32_t block_type(std::uint32_t slot, std::uint32_t cell_in_chunk) const {
    const auto descriptor = read<std::uint32_t>(chunk_table + 4 * slot);
    const std::uint32_t form = descriptor & 3;
    if (form == 0) return descriptor >> 16;
    const std::uint32_t types = descriptor & ~15U;
    if (form == 3) return read<std::uint8_t>(types + cell_in_chunk);
    std::uint32_t index = cell_in_chunk;
    if (form == 1) index = read<std::uint8_t>(types + 32 + index / 2) >> (index % 2 * 4) & 15;
    return read<std::uint16_t>(types + 2 * index);
  }
  // The same for cells of one chunk.
  INLINED Vector block_type(std::uint32_t slot, const Vector& cell_in_chunk) const {
    const auto descriptor = read<std::uint32_t>(chunk_table + 4 * slot);
    const std::uint32_t form = descriptor & 3, types = descriptor & ~15U;
    if (form == 0) return all(descriptor >> 16);
    if (form == 3) return gather<std::uint8_t>(types + cell_in_chunk);
    if (form == 2) return gather<std::uint16_t>(types + 2 * cell_in_chunk);
    const Vector pair = gather<std::uint8_t>(types + 32 + cell_in_chunk / 2);
    return gather<std::uint16_t>(types + 2 * (pair >> cell_in_chunk % 2 * 4 & 15));
  }
  INLINED std::uint32_t block_type(const Cell& cell) const {
    return block_type(cell.slot(), cell.cell_in_chunk());
  }

  const std::uint8_t* ram;
  std::uint32_t address_mask;
  std::uint32_t region_nodes, chunk_nodes, brick_nodes, chunk_table, colour_table;
  std::uint32_t customs, design_cells, light_table, normal_table;
};

}  // namespace sim::raycast::inline PACKETS
