// What edits and impacts do to the blocks round them. Each waits its turn for a check, which is
// spread over ticks. Nothing is checked that nothing has disturbed.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/systems/falling/connection_check.hpp"
#include "engine/systems/falling/load_check.hpp"

namespace engine {

class Stress {
 public:
  explicit Stress(Grid& grid)
      : cluster_(grid), connection_(cluster_, loose_), load_(cluster_, grid.types(), loose_) {}

  // A block has gone from this cell.
  void note_gap(const Int3& cell) { note({cell, 0, true}); }
  // One has come to this cell, or has struck it with this much weight.
  void note_load(const Int3& cell, int impact = 0) { note({cell, impact, false}); }

  // Does so many steps of checking, each of which looks at about one block. No check begins until
  // the last one's cells have been taken.
  void work(int steps);
  // Offers each cell of the lowest layer that is to come loose, until `take` returns false.
  void offer_loose(auto take);

  bool idle() const { return disturbances_.empty() && loose_.empty(); }
  void clear();

  bool valid() const;
  void add_to(Digest& digest) const;
  // A check that is under way is not saved, but begins again.
  void fields(auto&& visit) {
    disturbances_.fields(visit, [&](Disturbance& next) {
      visit(next.cell.x, next.cell.y, next.cell.z, next.impact, next.gap);
    });
    loose_.fields(visit, [&](Int3& cell) { visit(cell.x, cell.y, cell.z); });
  }

 private:
  static constexpr std::uint16_t kMostDisturbances = 512;

  struct Disturbance {
    Int3 cell;
    int impact = 0;
    bool gap = false;
    bool in_check = false;
  };
  enum class Check : std::uint8_t { kNone, kConnection, kLoad };

  void note(const Disturbance& disturbance);
  void begin_check();
  void end_check();

  List<Disturbance, kMostDisturbances> disturbances_;
  LooseCells loose_;
  Check check_ = Check::kNone;
  List<Int3, kMostDisturbances> cells_;  // of those in the check
  List<int, kMostDisturbances> impacts_;
  Cluster cluster_;
  ConnectionCheck connection_;
  LoadCheck load_;
};

void Stress::offer_loose(auto take) {
  if (check_ != Check::kNone || loose_.empty()) return;
  const int lowest = std::ranges::min(loose_.items(), {}, &Int3::y).y;
  for (unsigned i = loose_.size(); i-- > 0;) {
    if (loose_[i].y != lowest) continue;
    if (!take(loose_[i])) return;
    loose_.remove(i);
  }
}

}  // namespace engine
