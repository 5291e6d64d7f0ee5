// Finds the pieces that some new gaps have cut off from the ground, a small step at a time.
#pragma once

#include "engine/systems/falling/cluster.hpp"

namespace engine {

// The ground is any piece too large to search. If the gaps border on none, as in a small imported
// model, it is the piece whose untouched blocks reach lowest. Where a tree has been cut, leaves
// hold no wood up.
class ConnectionCheck {
 public:
  // Some nodes of the cluster.
  struct Island {
    Cluster::Index first = 0;
    Cluster::Index end = 0;
    int lowest = INT_MAX;
    int lowest_untouched = INT_MAX;
    bool is_tree = false;  // it begins with wood, and its leaves are left out
    bool is_all_leaves = false;
  };

  ConnectionCheck(Cluster& cluster, Grid& grid) : cluster_(cluster), grid_(grid) {}

  // The gaps must outlive the check.
  void start(std::span<const Int3> gaps, bool is_felling);
  // Returns whether it has finished, and listed the islands that are loose.
  // A step that stalls the grid does nothing.
  bool step();
  // Lowest first.
  std::span<const Island> islands() const { return islands_.items(); }

 private:
  void begin_piece(const Int3& cell, bool only_of_wood);
  void grow_piece();
  void sort_islands();

  Cluster& cluster_;
  Grid& grid_;
  bool is_felling_ = false;
  std::span<const Int3> gaps_;
  unsigned sides_tried_ = 0;
  Cluster::Index grown_ = 0;  // the nodes before this one need no more looking round
  Island piece_;
  List<Island, 128> islands_;  // any more stay where they are
  bool met_ground_ = false;
};

}  // namespace engine
