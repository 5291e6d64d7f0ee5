#include "engine/systems/falling/crown.hpp"

#include <algorithm>

#include "engine/content/terrain_limits.hpp"
#include "engine/systems/falling/timber.hpp"

namespace engine {
namespace {

// Other trunks are looked for this far round the cut, on every second layer from so far below it
// to so far above.
constexpr int kTrunksAside = 12, kTrunksBelow = 10, kTrunksAbove = 8;

}  // namespace

void Crown::start(const Cluster& tree) {
  low_ = high_ = tree[0].cell;
  for (Cluster::Index index = 1; index < tree.size(); ++index) {
    for (const Axis axis : kAxes) {
      low_.*axis = std::min(low_.*axis, tree[index].cell.*axis);
      high_.*axis = std::max(high_.*axis, tree[index].cell.*axis);
    }
  }
  cut_ = {tree[0].cell.x, low_.y, tree[0].cell.z};
  row_ = {-kTrunksAside, -kTrunksBelow, -kTrunksAside};
  others_.clear();
}

int Crown::square_to_wood(const Int3& cell) const {
  const int x = cell.x - std::clamp(cell.x, low_.x, high_.x);
  const int z = cell.z - std::clamp(cell.z, low_.z, high_.z);
  return x * x + z * z;
}

// A stump or a post has no claim.
bool Crown::ends_in_leaves(Int3 wood) {
  const BlockTable& types = grid_.types();
  for (int n = 0; n < kTallestTree && is_wood(grid_.cube(wood), types); ++n) ++wood.y;
  return is_leaf(grid_.cube(wood), types);
}

bool Crown::step() {
  for (; row_.x <= kTrunksAside; ++row_.x) {
    const Int3 cell = cut_ + row_;
    const bool is_new_trunk = is_wood(grid_.cube(cell), grid_.types()) &&
                              square_to_wood(cell) > 0 &&
                              std::ranges::none_of(others_.items(), [&cell](const Int3& other) {
                                return other.x == cell.x && other.z == cell.z;
                              });
    const bool is_tree = is_new_trunk && ends_in_leaves(cell);
    if (grid_.stalled()) return false;
    if (is_tree) others_.add(cell);
  }
  row_ = row_.z < kTrunksAside ? Int3{-kTrunksAside, row_.y, row_.z + 1}
                               : Int3{-kTrunksAside, row_.y + 2, -kTrunksAside};
  return row_.y > kTrunksAbove;
}

bool Crown::has(const Int3& leaf) const {
  constexpr int kLowestBough = 4;
  const int square = square_to_wood(leaf);
  const auto is_nearer = [&](const Int3& other) {
    const Int3 apart = leaf - other;
    return apart.x * apart.x + apart.z * apart.z < square;
  };
  return square <= kReach * kReach && leaf.y >= low_.y - kLowestBough &&
         std::ranges::none_of(others_.items(), is_nearer);
}

}  // namespace engine
