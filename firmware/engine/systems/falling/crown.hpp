// Tells which leaves are a felled tree's. Crowns touch in a wood, so each leaf belongs to the trunk
// that is nearest on the level.
#pragma once

#include "engine/systems/falling/cluster.hpp"

namespace engine {

class Crown {
 public:
  // From the tree's wood, on the level.
  static constexpr int kReach = 8;

  explicit Crown(Grid& grid) : grid_(grid) {}

  // The cluster has the tree's wood, or else the one leaf that stood on its trunk.
  void start(const Cluster& tree);
  // Looks along one row for other trees. Returns whether that was the last.
  // If the grid stalls, call it again.
  bool step();
  // After the steps.
  bool has(const Int3& leaf) const;

 private:
  int square_to_wood(const Int3& cell) const;
  bool ends_in_leaves(Int3 wood);

  Grid& grid_;
  Int3 low_;  // the cells that bound the wood
  Int3 high_;
  Int3 cut_;
  Int3 row_;               // the next cell to look at, from there
  List<Int3, 48> others_;  // a cell of each trunk
};

}  // namespace engine
