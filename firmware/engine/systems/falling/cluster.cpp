#include "engine/systems/falling/cluster.hpp"

#include <cstring>

#include "engine/systems/falling/timber.hpp"

namespace engine {

void Cluster::clear() {
  std::memset(by_cell_.data(), UINT8_MAX, sizeof by_cell_);
  nodes_.clear();
}

// Cells side by side get entries side by side, for the sake of the data cache.
Cluster::Index& Cluster::entry_for(const Int3& cell) {
  constexpr std::uint32_t kProbeStride = 2731;
  std::uint32_t place = static_cast<std::uint32_t>(cell.x) + 19U * cell.z + 367U * cell.y;
  for (;; place += kProbeStride) {
    Index& entry = by_cell_[place % by_cell_.size()];
    if (entry == kNone || nodes_[entry].cell == cell) return entry;
  }
}

bool Cluster::can_look_round(const Int3& cell) {
  grid_.cubes_round(cell);
  return !grid_.stalled();
}

Cluster::Index Cluster::take_in(const Int3& cell, Block block) {
  if (block == kAir) return kNone;
  Index& entry = entry_for(cell);
  if (entry != kNone || full()) return entry;
  entry = size();
  nodes_.add({cell, block, {kNone, kNone, kNone, kNone, kNone, kNone}});
  return entry;
}

void Cluster::take_in_neighbours(Index index, Leaves leaves) {
  Node& node = nodes_[index];
  const Grid::Cubes round = grid_.matter_round(node.cell);
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    Index& neighbour = node.neighbours[face];
    if (neighbour != kNone || (leaves == Leaves::kLeftOut && is_leaf(round[face], grid_.types())))
      continue;
    neighbour = take_in(node.cell + kFaces[face], round[face]);
    if (neighbour != kNone) nodes_[neighbour].neighbours[face ^ 1] = index;
  }
}

}  // namespace engine
