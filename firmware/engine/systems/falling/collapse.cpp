#include "engine/systems/falling/collapse.hpp"

#include <algorithm>

#include "engine/systems/falling/rubble.hpp"

namespace engine {
namespace {

// One check serves every update of its kind within this many blocks of the oldest.
constexpr int kSharedReach = 12;
constexpr int kHardestImpact = 1 << 16;

// Checking gets the time that the bodies leave, in steps that each look at about one block.
constexpr int kMostSteps = 128, kFewestSteps = 8, kStepsPerBody = 2;
constexpr unsigned kMostLoosenedInTick = 32;

bool is_near_world(const Int3& cell) { return is_within(cell, kWorldReach + kLargestPiece); }

}  // namespace

Collapse::Collapse(Simulation& simulation, Rubble& rubble, std::uint8_t first_number)
    : grid_(simulation.grid),
      updates_(simulation.updates),
      rubble_(rubble),
      gap_(updates_.define<&Collapse::check_gap>(*this, first_number, Whereabouts::kAnywhere)),
      load_(
          updates_.define<&Collapse::check_load>(*this, first_number + 1, Whereabouts::kAnywhere)),
      loosen_(updates_.define<&Collapse::loosen>(*this, first_number + 2, Whereabouts::kAnywhere)),
      cluster_(simulation.grid),
      connection_check_(cluster_, loose_),
      load_check_(cluster_, simulation.grid.types(), loose_) {
  static_assert(kMostChecksWaiting + kMostLoosenedInTick <= UpdateQueue::kPlacesKept);
}

void Collapse::note_gap(const Int3& cell) {
  if (checks_waiting() < kMostChecksWaiting) updates_.schedule(gap_, {cell});
}

// Gaps come first if there is no room, since a block would else be left in the air.
void Collapse::note_load(const Int3& cell, int impact) {
  if (checks_waiting() >= kMostChecksWaiting / 2) return;
  updates_.schedule(load_,
                    {cell, static_cast<std::uint16_t>(std::min(impact, kHardestImpact - 1))});
}

void Collapse::begin_tick() {
  const int bodies = static_cast<int>(rubble_.bodies().size());
  steps_left_ = std::max(kMostSteps - kStepsPerBody * bodies, kFewestSteps);
  if (check_ != Check::kNone || !has_blocks_to_loosen()) return;
  steps_left_ = 0;  // no check begins until the last one's blocks have come loose
  schedule_lowest_layer();
}

Verdict Collapse::check(Check check, const Int3& oldest) {
  if (steps_left_ == 0) return Verdict::kNextTick;
  if (check_ == Check::kNone) begin_check(check, oldest);
  for (; check_ == check && steps_left_ > 0; --steps_left_) {
    const bool ended = check == Check::kConnection ? connection_check_.step() : load_check_.step();
    if (grid_.stalled()) break;
    updates_.spend(1);
    if (!ended) continue;
    end_check(oldest);
    return Verdict::kDone;
  }
  return Verdict::kNextTick;
}

void Collapse::begin_check(Check check, const Int3& oldest) {
  check_ = check;
  cells_.clear();
  impacts_.clear();
  updates_.for_each_due(kind_of(check), [&](const Update& update) {
    if (!are_within(update.cell, oldest, kSharedReach)) return;
    cells_.add(update.cell);
    impacts_.add(update.detail);
  });
  check == Check::kConnection ? connection_check_.start(cells_.items())
                              : load_check_.start(cells_.items(), impacts_.items());
}

// What still stands round a gap has its load checked next, and a break leaves gaps of its own.
void Collapse::end_check(const Int3& oldest) {
  unsigned served = cells_.size() - 1;  // any more have come since it began
  updates_.remove_behind_head(kind_of(check_), [&](const Update& update) {
    return served > 0 && are_within(update.cell, oldest, kSharedReach) && served-- > 0;
  });
  if (check_ == Check::kConnection) {
    for (const Int3& cell : cells_.items()) updates_.schedule(load_, {cell});
  } else {
    for (const Int3& cell : loose_.items()) note_gap(cell);
  }
  check_ = Check::kNone;
  steps_left_ = 0;
  schedule_lowest_layer();
}

// A layer is under way before the next begins, or that would land on it where it hangs.
void Collapse::schedule_lowest_layer() {
  if (loose_.empty()) return;
  int lowest = std::ranges::min(loose_.items(), {}, &Int3::y).y;
  updates_.for_each_due(loosen_, [&lowest](const Update& update) { lowest = update.cell.y; });
  for (unsigned i = loose_.size(); i-- > 0 && updates_.count_due(loosen_) < kMostLoosenedInTick;) {
    if (loose_[i].y == lowest && updates_.schedule(loosen_, {loose_[i]})) loose_.remove(i);
  }
}

Verdict Collapse::loosen(const Update& update) {
  if (rubble_.full()) return Verdict::kNextTick;
  rubble_.loosen(update.cell);
  return Verdict::kDone;
}

void Collapse::clear() {
  loose_.clear();
  check_ = Check::kNone;
}

void Collapse::take_up(const StoredCheck& check) {
  if (!is_near_world(check.cell) || check.impact < 0) return;
  check.gap ? note_gap(check.cell) : note_load(check.cell, check.impact);
}

bool Collapse::valid() const { return std::ranges::all_of(loose_.items(), is_near_world); }

void Collapse::add_to(Digest& digest) const {
  digest.add(check_, checks_waiting(), loose_.size(), check_ == Check::kNone ? 0 : cluster_.size());
}

}  // namespace engine
