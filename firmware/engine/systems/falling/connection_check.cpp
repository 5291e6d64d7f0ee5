#include "engine/systems/falling/connection_check.hpp"

#include <algorithm>

#include "engine/systems/falling/timber.hpp"

namespace engine {

void ConnectionCheck::start(std::span<const Int3> gaps, bool is_felling) {
  cluster_.clear();
  gaps_ = gaps;
  is_felling_ = is_felling;
  sides_tried_ = grown_ = 0;
  islands_.clear();
  met_ground_ = false;
}

// In a felling the wood is tried first, or a search from its leaves would take it in.
bool ConnectionCheck::step() {
  const unsigned sides = gaps_.size() * kFaces.size();
  if (grown_ < cluster_.size()) {
    if (cluster_.can_look_round(cluster_[grown_].cell)) grow_piece();
  } else if (sides_tried_ < (is_felling_ ? 2 * sides : sides)) {
    const Int3& gap = gaps_[sides_tried_ % sides / kFaces.size()];
    if (!cluster_.can_look_round(gap)) return false;
    begin_piece(gap + kFaces[sides_tried_ % kFaces.size()], is_felling_ && sides_tried_ < sides);
    ++sides_tried_;
  } else {
    sort_islands();
    return true;
  }
  return false;
}

// This comes to nothing if the cell is empty, or part of an earlier piece.
void ConnectionCheck::begin_piece(const Int3& cell, bool only_of_wood) {
  if (only_of_wood && !is_wood(grid_.matter(cell), grid_.types())) return;
  piece_ = {.first = cluster_.size(), .is_tree = only_of_wood, .is_all_leaves = is_felling_};
  cluster_.take_in(cell);
}

void ConnectionCheck::grow_piece() {
  cluster_.take_in_neighbours(
      grown_, piece_.is_tree ? Cluster::Leaves::kLeftOut : Cluster::Leaves::kTakenIn);
  const Cluster::Node& node = cluster_[grown_++];
  piece_.lowest = std::min(piece_.lowest, node.cell.y);
  piece_.is_all_leaves = piece_.is_all_leaves && is_leaf(node.block, grid_.types());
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

// Leaves that a tree has left behind are never the ground.
void ConnectionCheck::sort_islands() {
  const std::span<Island> islands = islands_.items();
  const auto footing = [](const Island& island) {
    return island.is_all_leaves ? INT_MAX : island.lowest_untouched;
  };
  const auto ground = std::ranges::min_element(islands, {}, footing);
  if (!met_ground_ && ground != islands.end() && footing(*ground) != INT_MAX) {
    islands_.remove(ground - islands.begin());
  }
  // A heap sort takes a third of the code of std::sort.
  const auto rank = [](const Island& island) {
    return std::int64_t{island.lowest} * Cluster::kCapacity + island.first;
  };
  std::ranges::make_heap(islands_.items(), {}, rank);
  std::ranges::sort_heap(islands_.items(), {}, rank);
}

}  // namespace engine
