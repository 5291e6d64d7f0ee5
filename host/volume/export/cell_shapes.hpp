// Cells in their true shapes: 8 x 8 x 8 texels, as the raycaster shows them near by.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "host/volume/volume.hpp"

namespace volume {

inline constexpr int kTexelsInBlock = Design::kSide;

// Turned, and with its coat. Design::kInherit stands for the custom block's own block.
Design turned_shape(const CustomCell& custom, const engine::BlockTable& types);

// Numbers the shapes. A whole cube's is its block type.
class CellShapes {
 public:
  using Number = std::uint32_t;

  explicit CellShapes(const Legend& legend) : types_(legend.table()) {}

  static bool is_cube(Number shape) { return shape < engine::kMostBlockTypes; }
  Number number_of(const Cell& cell);
  // The block type there.
  Block texel(Number shape, Int3 at) const {
    if (is_cube(shape)) return shape;
    return shapes_[shape - engine::kMostBlockTypes].cells[Design::index(at.x, at.y, at.z)];
  }

 private:
  Design texels_of(const Cell& cell) const;

  engine::BlockTable types_;
  std::map<Cell, Number> numbers_;
  std::vector<Design> shapes_;
};

}  // namespace volume
