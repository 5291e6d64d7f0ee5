// About how far it is from a road to a pin, by the road's kind and where the two lie.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "tools/fpga/router/fabric.hpp"

namespace router {

class Lookahead {
 public:
  struct Distance {
    float roads, ps;
  };

  // Measures the empty chip from all round a pin, which should be in its middle.
  Lookahead(const Fabric& fabric, Wire pin);

  Distance between(Place road, Place pin) const {
    const int x = road.x - pin.x, y = road.y - pin.y;
    const int near_x = std::clamp(x, -kReach, kReach), near_y = std::clamp(y, -kReach, kReach);
    const auto beyond = static_cast<float>(std::abs(x - near_x) + std::abs(y - near_y));
    const Distance near = table_[index(near_x, near_y, columns_[road.kind])];
    return {near.roads + beyond * kFarTile.roads, near.ps + beyond * kFarTile.ps};
  }

 private:
  static constexpr int kReach = 18, kSide = 2 * kReach + 1;
  static constexpr Distance kFarTile{1.0F / 6, 55};

  std::size_t index(int x, int y, int column) const {
    return static_cast<std::size_t>((y + kReach) * kSide + x + kReach) * column_count_ + column;
  }
  void measure(const Fabric& fabric, Wire pin, float Distance::* part);

  std::vector<std::uint16_t> columns_;  // by kind; 0 for those that are rare
  int column_count_ = 1;
  std::vector<Distance> table_;
};

}  // namespace router
