// Tells what is at a texel, and how far the same substance goes on, as a lane's look-up does.
//
// A lane reads three levels of nodes side by side. Software would read them in turn, so what the
// upper two say of each brick is tabulated once for each frame.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/model/raycast/settings.hpp"
#include "sim/model/raycast/window.hpp"

namespace sim::raycast::inline PACKETS {

struct Finding {
  Vector kind;  // Solid where the chunk is absent
  Mask absent;
  // Air or water fills an aligned box that is 2^wide texels along x and z, and 2^high along y.
  Vector wide, high;

  INLINED void refine(const Finding& cell) {
    wide = if_equal(kind, all(kMixed), cell.wide, wide);
    high = if_equal(kind, all(kMixed), cell.high, high);
    kind = if_equal(kind, all(kMixed), cell.kind, kind);
  }
  INLINED void replace(const Mask& where, const Finding& other) {
    kind = select(where, other.kind, kind);
    wide = select(where, other.wide, wide);
    high = select(where, other.high, high);
  }
};

class Space {
 public:
  // The window must outlive this.
  Space(const Settings& settings, const Window& window);

  const Window& window() const { return window_; }

  // A look-up has three steps: where to read, the reading, and what it says. A processor stalls if
  // one follows another at once, so a caller with many packets takes each step for them all.
  struct BrickRead {
    Vector place;
    std::array<std::uint8_t, kPacketRays> entries;
  };
  struct CellRead {
    Vector address, child;
    std::array<std::uint64_t, kPacketRays> halves;  // of nodes
  };

  struct KindRead {
    Vector address, shift;
    std::array<std::uint8_t, kPacketRays> bytes;
  };

  // Down to the brick. Where that is Mixed, the cell has the answer.
  INLINED static void aim(BrickRead& read, const Triple& texel, const Vector& ring) {
    const Vector level = ring + kBrickBits;
    read.place = ring << 17 | (texel[kY] >> level & 31) << 12 | (texel[kZ] >> level & 63) << 6 |
                 (texel[kX] >> level & 63);
  }
  INLINED void fetch(BrickRead& read) const {
    fetch_bytes(bricks_.get(), read.place, read.entries);
  }
  INLINED static Finding finding(const BrickRead& read, const Vector& ring) {
    const Vector level = ring + kBrickBits, entry = widened(read.entries);
    return {entry & 3, bit_of(entry, 2), level + (entry >> 3 & 7), level + (entry >> 6)};
  }

  INLINED void aim(CellRead& read, const Triple& texel, const Vector& ring) const {
    const Cells cell = cells_at(texel, ring);
    read.child = cell.cell_in_chunk();
    read.address = (window_.brick_nodes + (cell.slot() << 10 | (read.child >> 2 & ~7U))) &
                   window_.address_mask;
  }
  INLINED void fetch(CellRead& read) const {
    const std::uint8_t* const ram = window_.ram;
#pragma GCC unroll 16
    for (unsigned i = 0; i < kPacketRays; ++i) {
      std::memcpy(&read.halves[i], ram + number_in(read.address, i), sizeof(std::uint64_t));
    }
  }
  INLINED static Finding finding(const CellRead& read, const Vector& ring) {
    return child_finding(parted(read.halves), read.child, ring + kTexelBits);
  }

  // The same for a caller that wants no box.
  INLINED void aim(KindRead& read, const Triple& texel, const Vector& ring) const {
    const Cells cell = cells_at(texel, ring);
    const Vector number = cell.cell_in_chunk();
    read.address = (window_.brick_nodes + (cell.slot() << 10 | number >> 2)) & window_.address_mask;
    read.shift = (number & 3) * 2;
  }
  INLINED void fetch(KindRead& read) const { fetch_bytes(window_.ram, read.address, read.bytes); }
  INLINED static Vector kind_in(const KindRead& read) {
    return widened(read.bytes) >> read.shift & 3;
  }

  // All three steps.
  template <typename Read>
  INLINED Finding look(const Triple& texel, const Vector& ring) const {
    Read read;
    aim(read, texel, ring);
    fetch(read);
    return finding(read, ring);
  }

  // Solid where the chunk is absent.
  INLINED Vector kind_at(const Triple& texel, const Vector& ring) const {
    const Vector whole = look<BrickRead>(texel, ring).kind;
    return select(equal(whole, kMixed), look<CellRead>(texel, ring).kind, whole);
  }

  // Within a custom block.
  INLINED Finding look_inside(const Triple& texel, const Vector& variant) const {
    const Vector number = texel_in_block(texel);
    return look_at_child(window_.customs + variant * 128 + (number >> 6) * 16, number & 63,
                         Vector{});
  }

 private:
  static constexpr unsigned kBrickBits = kTexelBits + 2;

  INLINED void aim_at_child(CellRead& read, const Vector& node, const Vector& child) const {
    read.address = (node + (child >> 5) * 8) & window_.address_mask;
    read.child = child;
  }
  INLINED Finding look_at_child(const Vector& node, const Vector& child,
                                const Vector& level) const {
    CellRead read;
    aim_at_child(read, node, child);
    fetch(read);
    return child_finding(parted(read.halves), read.child, level);
  }

  // The child is 2^level texels wide. The choice of box is that of
  // rtl/raycast/traverse/node_probe.sv.
  INLINED static Finding child_finding(const Halves& half_node, const Vector& child,
                                       const Vector& level) {
    const auto& [low, high] = half_node;
    const Vector word = select(bit_of(child, 4), high, low);
    const auto by_child = [&](auto function) INLINED_LAMBDA { return tabulated(child, function); };
    const Vector rest_of_layers = low ^ high ^ word;
    const Vector kind = word >> by_child([](Vector n) INLINED_LAMBDA { return (n & 15) * 2; }) & 3;

    const Vector filled = tabulated(
        kind, [](Vector n) INLINED_LAMBDA { return bit_of(n, 1) & kWater * 0x5555'5555; });
    const Vector in_octant = (word ^ filled) & by_child([](Vector n) INLINED_LAMBDA {
                               return all(0xFFFF) << (n & 8) * 2;
                             });
    const Vector in_layers = (word ^ filled) | (rest_of_layers ^ filled);
    const Vector own_layer =
        by_child([](Vector n) INLINED_LAMBDA { return all(0x00FF'00FF) << (n & 4) * 2; });
    const Mask whole_layer = is_zero(in_layers & own_layer);
    return {kind, Mask{}, level - is_zero(in_octant & own_layer) - whole_layer,
            level - is_zero(select(whole_layer, in_layers, in_octant))};
  }

  void tabulate_region(const Cell& corner);

  const Window& window_;
  // By ring, y, z and x: the kind, whether it is absent, then 3 bits of `wide` and 2 of `high`.
  std::unique_ptr<std::uint8_t[]> bricks_;
};

}  // namespace sim::raycast::inline PACKETS
