// A piston, its head, and the row of blocks in front of them.
#pragma once

#include <optional>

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

  // The cells along one axis from `cell`, and `beyond` more towards `front`.
  struct Stroke {
    Int3 cell, front;
    int beyond = kLongestRow + 1;

    bool meets(const Stroke& other) const;
    bool holds(const Int3& other) const { return meets({other, front, 0}); }
  };

  // All that its next push or pull would change. Nothing, if it cannot push.
  std::optional<Stroke> stroke() const;
  // Each moves every block at once, or returns false and moves none.
  bool push();
  bool pull(bool with_row);
  bool has_head() const;
  // Whether a head in that cell has its piston behind it.
  static bool holds(Grid& grid, const Int3& cell, const Custom& head);

 private:
  // The piston, its head, and the row.
  using Moves = List<BlockChange, kLongestRow + 2>;

  Int3 ahead(int cells) const { return cell_ + front_ * cells; }
  Contents at(int cells) const { return simulation_.grid.at(ahead(cells)); }
  // How many blocks would move.
  std::optional<int> row_to_push() const;
  int row_to_pull() const;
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
