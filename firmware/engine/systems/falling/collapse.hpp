// What edits and impacts do to the blocks round them, as four kinds of block update: a gap to be
// checked, a load to be checked, and a block or a whole piece that is to come loose. A check is
// spread over ticks, during which its update stays at the head of its lane.
#pragma once

#include <cstdint>

#include "engine/simulation/simulation.hpp"
#include "engine/systems/falling/connection_check.hpp"
#include "engine/systems/falling/lifter.hpp"
#include "engine/systems/falling/load_check.hpp"

namespace engine {

class Rubble;

class Collapse {
 public:
  Collapse(Simulation& simulation, Rubble& rubble, Pieces& pieces, std::uint8_t first_number);

  // A block has gone from this cell, which may have been part of a tree.
  void note_gap(const Int3& cell, bool is_felling = false);
  // A tree's wood has been dug from this one, which may have been the last under its crown.
  void note_cut(const Int3& cell);
  // One has come to this cell, or has struck it with this much weight.
  void note_load(const Int3& cell, int impact = 0);

  // When the bodies have moved, and before the updates run.
  void begin_tick();
  bool idle() const { return checks_waiting() == 0 && !has_blocks_to_loosen(); }
  void clear();
  void redraw(Piece& piece) { lifter_.redraw(piece); }

  void add_to(Digest& digest) const;
  // A check that is under way is not saved, but begins again. Worlds of the first release list
  // their checks here, and not in the queue.
  void fields(auto&& visit) {
    std::uint16_t checks = 0;
    for (visit(checks); checks > 0; --checks) {
      StoredCheck next{{}, -1};
      visit(next.cell.x, next.cell.y, next.cell.z, next.impact, next.gap);
      take_up(next);
    }
    loose_.fields(visit, [&](Int3& cell) { visit(cell.x, cell.y, cell.z); });
  }
  bool valid() const;

 private:
  static constexpr std::uint16_t kMostChecksWaiting = 512;

  enum class Check : std::uint8_t { kNone, kConnection, kLoad };
  struct StoredCheck {
    Int3 cell;
    int impact = 0;
    bool gap = false;
  };

  Verdict check_gap(const Update& update) { return check(Check::kConnection, update.cell); }
  Verdict check_load(const Update& update) { return check(Check::kLoad, update.cell); }
  Verdict loosen(const Update& update);
  Verdict lift(const Update& update) {
    return check_ == Check::kNone ? lifter_.step(update) : Verdict::kNextTick;
  }

  unsigned checks_waiting() const { return updates_.count_due(gap_) + updates_.count_due(load_); }
  bool has_blocks_to_loosen() const {
    return !loose_.empty() || updates_.count_due(loosen_) + updates_.count_due(lift_) != 0;
  }
  UpdateKind kind_of(Check check) const { return check == Check::kConnection ? gap_ : load_; }
  Verdict check(Check check, const Int3& oldest);
  void begin_check(Check check, const Int3& oldest);
  void end_check(const Int3& oldest);
  void let_go(const ConnectionCheck::Island& island);
  void schedule_lowest_layer();
  void take_up(const StoredCheck& check);

  const Grid& grid_;
  UpdateQueue& updates_;
  Rubble& rubble_;
  const Pieces& pieces_;
  UpdateKind gap_;
  UpdateKind load_;
  UpdateKind loosen_;
  UpdateKind lift_;

  Check check_ = Check::kNone;
  int steps_left_ = 0;                    // in this tick
  List<Int3, kMostChecksWaiting> cells_;  // of the updates that the check serves
  List<int, kMostChecksWaiting> details_;
  LooseCells loose_;  // what the last check found, until it is in the queue
  Cluster cluster_;
  ConnectionCheck connection_check_;
  LoadCheck load_check_;
  Lifter lifter_;
};

}  // namespace engine
