#include "engine/systems/falling/connection_check.hpp"

#include <algorithm>

namespace engine {

void ConnectionCheck::start(std::span<const Int3> gaps) {
  cluster_.clear();
  gaps_ = gaps;
  sides_tried_ = grown_ = 0;
  islands_.clear();
  met_ground_ = false;
}

bool ConnectionCheck::step() {
  if (grown_ < cluster_.size()) {
    if (cluster_.can_look_round(cluster_[grown_].cell)) grow_piece();
  } else if (sides_tried_ < gaps_.size() * kFaces.size()) {
    const Int3& gap = gaps_[sides_tried_ / kFaces.size()];
    if (cluster_.can_look_round(gap)) begin_piece(gap + kFaces[sides_tried_++ % kFaces.size()]);
  } else {
    list_loose();
    return true;
  }
  return false;
}

// This comes to nothing if the cell is empty, or part of an earlier piece.
void ConnectionCheck::begin_piece(const Int3& cell) {
  piece_ = {.first = cluster_.size()};
  cluster_.take_in(cell);
}

void ConnectionCheck::grow_piece() {
  cluster_.take_in_neighbours(grown_);
  const Cluster::Node& node = cluster_[grown_++];
  if ((node.block & kBuilt) == 0) {
    piece_.lowest_untouched = std::min(piece_.lowest_untouched, node.cell.y);
  }
  piece_.end = cluster_.size();
  // An island has been searched to its edges, so an earlier piece that this one meets is ground.
  if (std::ranges::min(node.neighbours) < piece_.first ||
      piece_.end - piece_.first > kLargestPiece || cluster_.full()) {
    met_ground_ = true;
    grown_ = piece_.end;
  } else if (grown_ == piece_.end) {
    islands_.add(piece_);
  }
}

void ConnectionCheck::list_loose() {
  const std::span<const Piece> islands = islands_.items();
  const auto lowest = std::ranges::min_element(islands, {}, &Piece::lowest_untouched);
  for (const Piece& island : islands) {
    if (!met_ground_ && &island == &*lowest && island.lowest_untouched != INT_MAX) continue;
    for (Cluster::Index index = island.first; index < island.end; ++index) {
      loose_.add(cluster_[index].cell);
    }
  }
}

}  // namespace engine
