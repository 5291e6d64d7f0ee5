// The eight ways in which something can be mirrored and turned while it stays upright.
#pragma once

#include <cstdint>

#include "engine/base/vector.hpp"

namespace engine {

struct Orientation {
  bool mirrored = false;  // first, so that x becomes -x
  std::uint8_t turn = 0;  // then, as a Custom's

  constexpr Int3 size_of(const Int3& size) const {
    return turn % 2 == 0 ? size : Int3{size.z, size.y, size.x};
  }
  // Where a cell of a box of this size goes. Both count from the box's lowest corner.
  constexpr Int3 moved(const Int3& cell, const Int3& size) const {
    const int x = mirrored ? size.x - 1 - cell.x : cell.x;
    switch (turn) {
      case 0: return {x, cell.y, cell.z};
      case 1: return {size.z - 1 - cell.z, cell.y, x};
      case 2: return {size.x - 1 - x, cell.y, size.z - 1 - cell.z};
      default: return {cell.z, cell.y, size.x - 1 - x};
    }
  }
  // The one that does `first`, and then this.
  constexpr Orientation after(Orientation first) const {
    const int turns = turn + (mirrored ? 4 - first.turn : first.turn);
    return {mirrored != first.mirrored, static_cast<std::uint8_t>(turns % 4)};
  }
  constexpr Orientation inverse() const {
    return {mirrored, static_cast<std::uint8_t>(mirrored ? turn : (4 - turn) % 4)};
  }

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

}  // namespace engine
