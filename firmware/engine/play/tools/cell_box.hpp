// A box of cells, and a walk through one that finishes each chunk before the next.
#pragma once

#include <algorithm>

#include "engine/physics/fixed.hpp"

namespace engine {

struct CellBox {
  Int3 low;
  Int3 high;  // it is in the box

  static constexpr CellBox between(const Int3& a, const Int3& b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
  }
  // Its corners must be less than 2^31 apart.
  constexpr Int3 size() const { return high - low + Int3{1, 1, 1}; }
  constexpr bool has(const Int3& cell) const {
    return cell.x >= low.x && cell.x <= high.x && cell.y >= low.y && cell.y <= high.y &&
           cell.z >= low.z && cell.z <= high.z;
  }
  // For a cell that it has.
  constexpr bool has_on_surface(const Int3& cell) const {
    return cell.x == low.x || cell.x == high.x || cell.y == low.y || cell.y == high.y ||
           cell.z == low.z || cell.z == high.z;
  }

  friend bool operator==(const CellBox&, const CellBox&) = default;
};

// Within a chunk it goes in the order of the chunk's own cells.
class Sweep {
 public:
  explicit Sweep(const CellBox& box) : box_(box) { enter(box.low); }

  const CellBox& box() const { return box_; }
  bool is_over() const { return cell_.y > box_.high.y; }
  const Int3& cell() const { return cell_; }
  // The cells of this chunk at this height.
  CellBox layer() const {
    return {{part_.low.x, cell_.y, part_.low.z}, {part_.high.x, cell_.y, part_.high.z}};
  }
  int percent() const {
    const auto [x, y, z] = box_.size();
    const Int3 done = part_.low - box_.low, part = part_.size();
    const int cells = x * z * done.y + part.y * (x * done.z + part.z * done.x);
    return cells / (x * y * z / 100 + 1);
  }

  void advance() {
    if (++cell_.x <= part_.high.x) return;
    cell_.x = part_.low.x;
    if (++cell_.z > part_.high.z) leave_layer();
  }
  void leave_layer() {
    cell_ = {part_.low.x, cell_.y + 1, part_.low.z};
    if (cell_.y <= part_.high.y) return;
    if (part_.high.x < box_.high.x) return enter({part_.high.x + 1, part_.low.y, part_.low.z});
    if (part_.high.z < box_.high.z) return enter({box_.low.x, part_.low.y, part_.high.z + 1});
    enter({box_.low.x, part_.high.y + 1, box_.low.z});
  }

 private:
  void enter(const Int3& first) {
    const auto last = [&](Axis axis) {
      return std::min(first.*axis | (kChunkSide - 1), box_.high.*axis);
    };
    part_ = {first, {last(&Int3::x), last(&Int3::y), last(&Int3::z)}};
    cell_ = first;
  }

  CellBox box_;
  CellBox part_;  // that one chunk holds
  Int3 cell_;
};

}  // namespace engine
