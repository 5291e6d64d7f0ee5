// Some blocks near an edit, as a graph, gathered one at a time. Both of the checks work on one.
#pragma once

#include <array>
#include <cstdint>

#include "engine/base/list.hpp"
#include "engine/physics/grid.hpp"

namespace engine {

// No check looks round more blocks of one piece than this. Anything larger is ground.
inline constexpr int kLargestPiece = 1024;

// The cells whose blocks are to come loose.
using LooseCells = List<Int3, 2 * kLargestPiece>;

class Cluster {
 public:
  using Index = std::uint16_t;  // in the order in which they were found
  static constexpr Index kNone = UINT16_MAX;
  static constexpr Index kCapacity = 3 * kLargestPiece;

  struct Node {
    Int3 cell;
    Block block = kAir;
    std::array<Index, kFaces.size()> neighbours{};  // those that are known
  };

  // In the queue's budget.
  static constexpr int kEffortOfClearing = 24;

  enum class Leaves : std::uint8_t { kTakenIn, kLeftOut };

  explicit Cluster(Grid& grid) : grid_(grid) {}

  void clear();
  Index size() const { return nodes_.size(); }
  bool full() const { return nodes_.full(); }
  const Node& operator[](Index index) const { return nodes_[index]; }

  // Whether a cell and its neighbours are at hand. If not, the grid has stalled. Ask before taking
  // any of them in.
  bool can_look_round(const Int3& cell);
  // The node of the block in a cell, which is added if it is new. None if the cell is empty, or
  // there is no room.
  Index take_in(const Int3& cell) { return take_in(cell, grid_.matter(cell)); }
  Index take_in(const Int3& cell, Block block);
  void take_in_neighbours(Index index, Leaves leaves = Leaves::kTakenIn);
  bool has(const Int3& cell) { return entry_for(cell) != kNone; }

 private:
  Index& entry_for(const Int3& cell);

  Grid& grid_;
  List<Node, kCapacity> nodes_;
  alignas(4) std::array<Index, 8192> by_cell_;  // a hash table, with open addressing
};

}  // namespace engine
