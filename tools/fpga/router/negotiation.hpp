// Routes every net, by McMurchie and Ebeling's PathFinder: nets may share a wire at first, and
// that grows dearer in each round, until none do.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tools/fpga/placer/problem.hpp"
#include "tools/fpga/router/net.hpp"

namespace router {

struct Problem {
  std::vector<placer::Signal> signals;
  std::vector<float> periods_ns;
  std::vector<Net> nets;  // one for each signal
};

struct Progress {
  int round;
  int wires, shared_wires;
  std::span<const float> longest_ns;
};

// A tree for each net. Throws if a pin cannot be reached, or the nets never stop sharing.
std::vector<Tree> route(const Fabric& fabric, const Problem& problem,
                        const std::function<void(const Progress&)>& report);

}  // namespace router
