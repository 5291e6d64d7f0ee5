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
constexpr int kEffortOfConnecting = 3, kEffortOfWeighing = 2,
              kEffortOfLoosening = 5;  // in the queue's budget
constexpr unsigned kMostLoosenedInTick = 32;
// Fewer fall as free blocks, and so do more than a piece can have.
constexpr int kFewestParts = 3;

bool is_near_world(const Int3& cell) { return is_within(cell, kWorldReach + kLargestPiece); }

}  // namespace

Collapse::Collapse(Simulation& simulation, Rubble& rubble, Pieces& pieces,
                   std::uint8_t first_number)
    : grid_(simulation.grid),
      updates_(simulation.updates),
      rubble_(rubble),
      pieces_(pieces),
      gap_(updates_.define<&Collapse::check_gap>(*this, first_number, Whereabouts::kAnywhere)),
      load_(
          updates_.define<&Collapse::check_load>(*this, first_number + 1, Whereabouts::kAnywhere)),
      loosen_(updates_.define<&Collapse::loosen>(*this, first_number + 2, Whereabouts::kAnywhere)),
      lift_(updates_.define<&Collapse::lift>(*this, first_number + 3, Whereabouts::kAnywhere)),
      cluster_(simulation.grid),
      connection_check_(cluster_, simulation.grid),
      load_check_(cluster_, simulation.grid.types(), loose_),
      lifter_(simulation, cluster_, pieces, rubble, *this) {
  static_assert(kMostChecksWaiting + kMostLoosenedInTick <= UpdateQueue::kPlacesKept);
}

[[gnu::hot]] void Collapse::note_gap(const Int3& cell, bool is_felling) {
  if (checks_waiting() < kMostChecksWaiting) updates_.schedule(gap_, {cell, is_felling});
}

void Collapse::note_cut(const Int3& cell) {
  updates_.schedule(lift_, {cell + kUp, Lifter::kCrown});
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
  if (check_ == Check::kNone) {
    if (has_blocks_to_loosen() || pieces_.is_any_landing()) return Verdict::kNextTick;
    begin_check(check, oldest);
  }
  if (check_ != check) return Verdict::kNextTick;
  const bool is_of_connection = check == Check::kConnection;
  const bool ended = is_of_connection ? connection_check_.step() : load_check_.step();
  if (grid_.stalled()) return Verdict::kAgain;
  --steps_left_;
  updates_.spend((is_of_connection ? kEffortOfConnecting : kEffortOfWeighing) - 1);
  if (!ended) return Verdict::kAgain;
  end_check(oldest);
  return Verdict::kDone;
}

void Collapse::begin_check(Check check, const Int3& oldest) {
  check_ = check;
  cells_.clear();
  details_.clear();
  updates_.for_each_due(kind_of(check), [&](const Update& update) {
    if (!are_within(update.cell, oldest, kSharedReach)) return;
    cells_.add(update.cell);
    details_.add(update.detail);
  });
  updates_.spend(Cluster::kEffortOfClearing);
  check == Check::kConnection
      ? connection_check_.start(cells_.items(), std::ranges::max(details_.items()) != 0)
      : load_check_.start(cells_.items(), details_.items());
}

// What still stands round a gap has its load checked next, and a break leaves gaps of its own.
void Collapse::end_check(const Int3& oldest) {
  unsigned served = cells_.size() - 1;  // any more have come since it began
  updates_.remove_behind_head(kind_of(check_), [&](const Update& update) {
    return served > 0 && are_within(update.cell, oldest, kSharedReach) && served-- > 0;
  });
  if (check_ == Check::kConnection) {
    for (const ConnectionCheck::Island& island : connection_check_.islands()) let_go(island);
    for (const Int3& cell : cells_.items()) updates_.schedule(load_, {cell});
  } else {
    for (const Int3& cell : loose_.items()) note_gap(cell);
  }
  check_ = Check::kNone;
  steps_left_ = 0;
  schedule_lowest_layer();
}

void Collapse::let_go(const ConnectionCheck::Island& island) {
  const int size = island.end - island.first;
  const bool is_piece = size <= Piece::kMostParts && (island.is_tree || size >= kFewestParts);
  const std::uint16_t kind = island.is_all_leaves ? Lifter::kCrown
                             : island.is_tree     ? Lifter::kTree
                                                  : Lifter::kPlain;
  if ((is_piece || island.is_all_leaves) &&
      updates_.schedule(lift_, {cluster_[island.first].cell, kind}))
    return;
  for (Cluster::Index index = island.first; index < island.end; ++index)
    loose_.add(cluster_[index].cell);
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
  if (rubble_.loosen(update.cell) != nullptr) updates_.spend(kEffortOfLoosening);
  return Verdict::kDone;
}

void Collapse::clear() {
  loose_.clear();
  lifter_.clear();
  check_ = Check::kNone;
}

void Collapse::take_up(const StoredCheck& check) {
  if (!is_near_world(check.cell) || check.impact < 0) return;
  check.gap ? note_gap(check.cell) : note_load(check.cell, check.impact);
}

bool Collapse::valid() const { return std::ranges::all_of(loose_.items(), is_near_world); }

void Collapse::add_to(Digest& digest) const {
  digest.add(check_, checks_waiting(), loose_.size(), check_ == Check::kNone ? 0 : cluster_.size());
  lifter_.add_to(digest);
}

}  // namespace engine
