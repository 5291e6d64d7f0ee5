// What a tile of wire costs in each part of the chip. It rises where more wires want to pass than
// the router would find tracks for, and so drives them apart.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "tools/fpga/placer/problem.hpp"

namespace placer {

struct Box {
  Point least, most;
  int half_perimeter() const { return most.x - least.x + most.y - least.y; }
};

class Tolls {
 public:
  // No cell may go beyond `farthest`. So many wires pass through a tile with ease, in each
  // direction.
  Tolls(Point farthest, float easy_wires);

  // Of a wire from corner to corner, by any way. With no tolls, that is its length.
  float cost(const Box& box) const {
    const int width = box.most.x - box.least.x, height = box.most.y - box.least.y;
    const std::size_t near = index(box.least.x, box.least.y), down = (height + 1) * columns_;
    const std::size_t far = near + width + 1;
    const auto sum = [&](int axis) {
      return sums_[far + down][axis] - sums_[far][axis] - sums_[near + down][axis] +
             sums_[near][axis];
    };
    return static_cast<float>(width + height) +
           (static_cast<float>(width) * sum(0) + static_cast<float>(height) * sum(1)) /
               static_cast<float>((width + 1) * (height + 1));
  }

  // For every net, and then revise().
  void count(const Box& box, float wires);
  // Returns the most wires that pass through any tile in one direction.
  float revise();

 private:
  using Grid = std::vector<std::array<float, 2>>;  // for the wires along x, and those along y

  std::size_t index(int x, int y) const { return y * columns_ + x; }
  void accumulate(Grid& grid) const;

  std::size_t columns_;
  float easy_wires_;
  Grid demand_;  // until revise(), only its steps at each box's corners
  Grid tolls_;   // a tile's is one row and one column on, so that the first of each are 0
  Grid sums_;    // of the tolls up to each place
};

}  // namespace placer
