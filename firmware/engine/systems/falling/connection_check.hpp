// Finds the pieces that some new gaps have cut off from the ground, a small step at a time.
#pragma once

#include "engine/systems/falling/cluster.hpp"

namespace engine {

// The ground is any piece too large to search. If the gaps border on none, as in a small imported
// model, it is the piece whose untouched blocks reach lowest.
class ConnectionCheck {
 public:
  ConnectionCheck(Cluster& cluster, LooseCells& loose) : cluster_(cluster), loose_(loose) {}

  // The gaps must outlive the check.
  void start(std::span<const Int3> gaps);
  // Returns whether it has finished, and listed the pieces' cells.
  // A step that stalls the grid does nothing.
  bool step();

 private:
  struct Piece {
    Cluster::Index first = 0;
    Cluster::Index end = 0;
    int lowest_untouched = INT_MAX;
  };

  void begin_piece(const Int3& cell);
  void grow_piece();
  void list_loose();

  Cluster& cluster_;
  LooseCells& loose_;
  std::span<const Int3> gaps_;
  unsigned sides_tried_ = 0;
  Cluster::Index grown_ = 0;  // the nodes before this one need no more looking round
  Piece piece_;
  List<Piece, 128> islands_;  // any more stay where they are
  bool met_ground_ = false;
};

}  // namespace engine
