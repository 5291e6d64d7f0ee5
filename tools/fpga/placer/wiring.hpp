// An estimate of the wire that a layout needs, from the box around each net.
#pragma once

#include <span>
#include <vector>

#include "tools/fpga/placer/tolls.hpp"

namespace placer {

class Wiring {
 public:
  // For `easy_wires`, see Tolls.
  Wiring(const Problem& problem, std::span<const Point> points, float easy_wires);

  // In tiles.
  double length() const;
  // How much dearer it gets when the `moved` cells go from `before` to `after`.
  float try_change(std::span<const Cell> moved, std::span<const Point> before,
                   std::span<const Point> after);
  // Keeps the change that was tried last.
  void keep();
  // As Tolls::revise().
  float revise_tolls();

 private:
  struct Net {
    Box box;
    float weight;
    float cost;
    unsigned last_trial;
    int first_cell, end_cell;  // in cells_
  };

  struct Change {
    int net;
    Box box;
    float cost;
  };

  Box box_of(const Net& net, std::span<const Point> points) const;

  Tolls tolls_;
  std::vector<Net> nets_;
  std::vector<Cell> cells_;
  std::vector<std::vector<int>> nets_of_;  // by cell
  std::vector<Change> changes_;
  unsigned trial_ = 0;
};

}  // namespace placer
