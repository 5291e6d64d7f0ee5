// What a custom block becomes when it is scaled up.
#pragma once

#include <map>
#include <vector>

#include "host/volume/volume.hpp"

namespace volume {

class Enlarger {
 public:
  // The legend gains the designs that the pieces need.
  Enlarger(Legend& legend, int scale) : legend_(legend), scale_(scale) {}

  // The one of a cell's scale^3 pieces that lies at `offset` from its lowest corner.
  Cell piece(const Cell& cell, Int3 offset);

 private:
  // Design::kInherit stands for the custom block's own block.
  Cell copy_at(Cell cell, Int3 unturned) const;
  std::vector<Cell> pieces_of(const CustomCell& custom);
  Cell cut(const Design& whole, Int3 offset);

  Legend& legend_;
  int scale_;
  // By design, state and coat. They are unturned, and run along x, then z, then y.
  std::map<std::array<unsigned, 3>, std::vector<Cell>> pieces_;
  std::map<decltype(Design::cells), Cell> fitted_;
};

// A cell of a box of `size` cells from the origin, after the box has had some quarter turns.
constexpr Long3 turned_within(Long3 at, Long3 size, int turn) {
  for (; turn > 0; --turn) {
    at = {size.z - 1 - at.z, at.y, at.x};
    size = {size.z, size.y, size.x};
  }
  return at;
}

}  // namespace volume
