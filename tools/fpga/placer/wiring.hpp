// An estimate of the wire that a layout needs, from the box around each net.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "tools/fpga/placer/problem.hpp"

namespace placer {

class Wiring {
 public:
  Wiring(const Problem& problem, std::span<const Point> points);

  // In tiles.
  double length() const;
  // How much longer it gets when the `moved` cells go from `before` to `after`.
  float try_change(std::span<const Cell> moved, std::span<const Point> before,
                   std::span<const Point> after);
  // Keeps the change that was tried last.
  void keep();

 private:
  struct Box {
    Point least, most;
    int half_perimeter() const { return most.x - least.x + most.y - least.y; }
  };
  struct Net {
    Box box;
    float weight;
    unsigned last_trial;
    int first_cell, end_cell;  // in cells_
  };

  Box box_of(const Net& net, std::span<const Point> points) const;

  std::vector<Net> nets_;
  std::vector<Cell> cells_;
  std::vector<std::vector<int>> nets_of_;  // by cell
  std::vector<std::pair<int, Box>> changes_;
  unsigned trial_ = 0;
};

}  // namespace placer
