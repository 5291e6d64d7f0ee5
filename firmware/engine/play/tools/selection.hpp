// The two corners of the box that the tools work on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "engine/content/clip.hpp"
#include "engine/physics/digest.hpp"
#include "engine/play/tools/cell_box.hpp"

namespace engine {

class Selection {
 public:
  static constexpr int kLongestSide = Clip::kLongestSide;
  static constexpr int kMostCells = 128 * 128 * 128;

  bool awaits_second_corner() const { return corners_ == 1; }
  std::optional<CellBox> box() const {
    return corners_ == 2 ? std::optional(CellBox::between(first_, second_)) : std::nullopt;
  }
  // The same, but with `cell` standing in for a second corner that is not marked yet.
  std::optional<CellBox> box_towards(const Int3& cell) const {
    if (!awaits_second_corner()) return box();
    return CellBox::between(first_, can_reach(cell) ? cell : first_);
  }

  void clear() { corners_ = 0; }
  // False if it was to be the second corner, and is too far from the first. It is then a first.
  bool mark(const Int3& cell) {
    const bool was_due = awaits_second_corner(), completes = was_due && can_reach(cell);
    (completes ? second_ : first_) = cell;
    corners_ = completes ? 2 : 1;
    return completes == was_due;
  }
  // Makes the box `more` cells longer, by moving its top or else its second corner.
  void lengthen(Axis axis, int more) {
    if (corners_ == 0 || more == 0) return;
    if (awaits_second_corner()) mark(first_);
    if (axis == &Int3::y && second_.y < first_.y) std::swap(first_.y, second_.y);
    const int span = second_.*axis - first_.*axis;
    const int wanted = std::clamp(std::abs(span) + more, 0, kLongestSide - 1);
    second_.*axis = first_.*axis + (span < 0 ? -wanted : wanted);
  }

  void add_to(Digest& digest) const {
    if (corners_ > 0) digest.add_cell(first_);
    if (corners_ > 1) digest.add_cell(second_);
  }

 private:
  bool can_reach(const Int3& cell) const { return are_within(first_, cell, kLongestSide - 1); }

  Int3 first_, second_;
  std::uint8_t corners_ = 0;
};

}  // namespace engine
