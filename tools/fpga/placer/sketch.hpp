// Roughly where each cell belongs. Annealing from nothing cannot untangle a design of 60,000.
//
// As in SimPL (Kim, Lee and Markov, 2010), the wires pull the cells into a clump, the clump is
// spread evenly over the chip, and each round ties the cells more firmly to where that put them.
#pragma once

#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"
#include "tools/fpga/placer/random.hpp"

namespace placer {

struct Sketch {
  std::vector<Point> points;  // by cell; for a chain, each has the chain's middle
  std::vector<int> sites;     // by cell; for one of a group
};

// `pins` is by cell. One with more gets more room.
Sketch sketch(const Problem& problem, std::span<const int> pins, Random& random);

}  // namespace placer
