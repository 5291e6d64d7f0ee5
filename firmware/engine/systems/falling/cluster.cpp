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
  grid_.cube(cell);
  for (const Axis axis : kAxes) {
    const int within = cell.*axis & (kChunkSide - 1);
    if (within != 0 && within != kChunkSide - 1) continue;
    Int3 beyond = cell;
    beyond.*axis += within == 0 ? -1 : 1;
    grid_.cube(beyond);
  }
  return !grid_.stalled();
}

Cluster::Index Cluster::take_in(const Int3& cell) {
  Index& entry = entry_for(cell);
  if (entry != kNone || full()) return entry;
  const Block block = grid_.matter(cell);
  if (block == kAir) return kNone;
  entry = size();
  nodes_.add({cell, block, {kNone, kNone, kNone, kNone, kNone, kNone}});
  return entry;
}

void Cluster::take_in_neighbours(Index index, Leaves leaves) {
  Node& node = nodes_[index];
  for (unsigned face = 0; face < kFaces.size(); ++face) {
    Index& neighbour = node.neighbours[face];
    const Int3 cell = node.cell + kFaces[face];
    if (leaves == Leaves::kLeftOut && is_leaf(grid_.matter(cell), grid_.types())) continue;
    if (neighbour == kNone) neighbour = take_in(cell);
    if (neighbour != kNone) nodes_[neighbour].neighbours[face ^ 1] = index;
  }
}

}  // namespace engine
