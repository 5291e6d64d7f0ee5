// A piston, its head, and the row of blocks in front of them.
#pragma once

#include "engine/content/machines.hpp"
#include "engine/simulation/simulation.hpp"

namespace engine {

class Piston {
 public:
  static constexpr int kLongestRow = kPistonHeads.count;

  // `contents` are the piston's, which is in that cell.
  Piston(Simulation& simulation, const Int3& cell, const Contents& contents)
      : simulation_(simulation),
        cell_(cell),
        contents_(contents),
        front_(front_of(*contents.custom)) {}

  // Each moves every block at once, or returns false and moves none.
  bool push();
  bool pull();
  bool has_head() const;
  // Whether a head in that cell has its piston behind it.
  static bool holds(Grid& grid, const Int3& cell, const Custom& head);

 private:
  // The piston, its head, and the row.
  using Moves = List<BlockChange, kLongestRow + 2>;

  Int3 ahead(int cells) const { return cell_ + front_ * cells; }
  Contents at(int cells) const { return simulation_.grid.at(ahead(cells)); }
  bool is_vacant(const Contents& contents) const;
  bool can_move(const Contents& contents) const;
  BlockChange arriving(const Contents& moved, int cells) const;
  bool make(Moves& moves, bool on);

  Simulation& simulation_;
  Int3 cell_;
  Contents contents_;
  Int3 front_;
};

}  // namespace engine
