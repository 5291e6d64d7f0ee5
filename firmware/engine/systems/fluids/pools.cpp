#include "engine/systems/fluids/pools.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr unsigned kTicksBeforeFilling = 8;
constexpr unsigned kFilledInTick = 8, kDrainedInTick = 16;
// In the queue's budget.
constexpr int kEffortOfRestarting = 32, kEffortOfPoolStep = 7, kEffortOfReaching = 2,
              kEffortOfPoolChange = 16;

// A search goes on from the last of these that it can: upwards for a source, and downwards for a
// way out.
constexpr std::array<unsigned, kFaces.size()> kTracingOrder{kBelow, 2, 3, 4, 5, kAbove};
constexpr std::array<unsigned, kFaces.size()> kGatheringOrder{kAbove, 2, 3, 4, 5, kBelow};

bool is_full_water(Liquid liquid) { return liquid.is_water() && !liquid.is_flowing(); }

}  // namespace

Pools::Pools(Simulation& simulation, std::uint8_t number)
    : simulation_(simulation),
      grid_(simulation.grid),
      updates_(simulation.updates),
      kind_(updates_.define<&Pools::work>(*this, number, Whereabouts::kNearPlayers)) {}

// Many ask for the same pool, so one that finds a long line is seldom missed.
void Pools::ask(const Int3& cell, std::uint16_t detail) {
  constexpr unsigned kLongestLine = 128;
  if (updates_.count_due(kind_) < (detail == kDoubt ? 2 * kLongestLine : kLongestLine)) {
    updates_.schedule_once(kind_, {cell, detail});
  }
}

Verdict Pools::work(const Update& update) {
  const Stage stage = stage_;
  switch (stage) {
    case Stage::kIdle: begin(update); break;
    case Stage::kTracing: trace(update); break;
    case Stage::kWading: wade(); break;
    case Stage::kGathering: gather(); break;
    case Stage::kWaiting:
      if (++done_ < kTicksBeforeFilling) return Verdict::kNextTick;
      done_ = 0;
      stage_ = Stage::kFilling;
      break;
    case Stage::kFilling: fill(); break;
    case Stage::kDraining: drain(); break;
  }
  if (grid_.stalled()) return Verdict::kAgain;
  updates_.spend(stage < Stage::kFilling ? kEffortOfPoolStep - 1 : kEffortOfPoolChange - 1);
  const bool has_done_enough = (stage == Stage::kFilling && done_ % kFilledInTick == 0) ||
                               (stage == Stage::kDraining && done_ % kDrainedInTick == 0);
  if (stage_ == Stage::kIdle) return Verdict::kDone;
  if (has_done_enough) forget_what_is_dealt_with();
  return has_done_enough ? Verdict::kNextTick : Verdict::kAgain;
}

void Pools::search_from(const Int3& cell, Stage stage) {
  cells_.restart(cell);
  ahead_.clear();
  ahead_.add(0);
  done_ = 0;
  stage_ = stage;
  updates_.spend(kEffortOfRestarting);
}

bool Pools::reach(const Int3& cell) {
  if (cells_.find(cell)) return true;
  if (!cells_.has_room_for(cell)) return false;
  ahead_.add(cells_.add(cell));
  updates_.spend(kEffortOfReaching);
  return true;
}

bool Pools::is_unfilled(const Int3& cell) {
  const Contents contents = grid_.at(cell);
  const Liquid liquid = liquid_in(contents.cube, grid_.types());
  const bool has_room = liquid.level == 0 || (liquid.is_water() && liquid.is_flowing());
  return has_room && !is_watertight(contents, grid_.types());
}

void Pools::begin(const Update& update) {
  const auto [cell, detail] = update;
  const Liquid own = liquid_at(grid_, cell);
  const bool is_on_water = is_full_water(liquid_at(grid_, cell - kUp));
  is_pressed_ = own.level == 0;
  const bool is_wanted =
      detail == kDoubt ? own.level == Liquid::kPooled
                       : is_unfilled(cell) &&
                             (is_on_water || (!is_pressed_ && is_watertight(grid_, cell - kUp)));
  if (!is_wanted || grid_.stalled()) return;
  height_ = cell.y;
  is_lake_known_ = detail >= kHead;
  lake_ = is_lake_known_ ? height_ + detail - kHead : INT_MIN;
  search_from(is_pressed_ && !is_lake_known_ ? cell - kUp : cell,
              is_lake_known_ ? Stage::kGathering : Stage::kTracing);
}

bool Pools::leads_upstream(Liquid from, unsigned face, Liquid to) const {
  if (!to.is_water()) return false;
  if (from.level == Liquid::kStill) return face == kAbove && to.level == Liquid::kStill;
  if (from.level == Liquid::kPooled) return !to.is_flowing() || (!is_pressed_ && face != kBelow);
  return face == kAbove || (face != kBelow && to.level > from.level);
}

// Pressure comes from the top of the first lake that it meets. A pool too large to search stays.
void Pools::trace(const Update& update) {
  if (ahead_.empty()) return end_trace(update, false);
  const Int3 cell = cells_[ahead_.items().back()];
  const Liquid own = liquid_at(grid_, cell);
  List<Int3, kFaces.size()> upstream;
  const LiquidsRound round = liquids_round(grid_, cell);
  for (const unsigned face : kTracingOrder) {
    if (leads_upstream(own, face, round[face])) upstream.add(cell + kFaces[face]);
  }
  if (grid_.stalled()) return;
  ahead_.remove(ahead_.size() - 1);
  if (own.level == Liquid::kStill) {
    lake_ = std::max(lake_, cell.y);
    is_lake_known_ = is_pressed_ && upstream.empty();
    if (is_pressed_ ? is_lake_known_ : lake_ >= height_) return end_trace(update, lake_ >= height_);
  }
  for (const Int3& next : upstream.items()) {
    if (!reach(next)) return end_trace(update, !is_pressed_);
  }
}

void Pools::end_trace(const Update& update, bool is_fed) {
  if (update.detail == kDoubt) {
    stage_ = is_fed ? Stage::kIdle : Stage::kDraining;
  } else if (is_fed) {
    search_from(update.cell, Stage::kWading);
  } else {
    stage_ = Stage::kIdle;
  }
}

void Pools::wade() {
  const Int3 cell = cells_[done_];
  const LiquidsRound round = liquids_round(grid_, cell);
  if (grid_.stalled()) return;
  for (unsigned face = kFirstSide; face < round.size(); ++face) {
    if (round[face].is_water() && round[face].is_flowing()) reach(cell + kFaces[face]);
  }
  if (++done_ < cells_.size()) return;
  done_ = 0;
  stage_ = Stage::kGathering;
}

// It goes straight on for as long as it can, and so soon finds out if it is in the open.
void Pools::gather() {
  if (ahead_.empty()) {
    ahead_.add(0);
    cells_.mark(0);
    stage_ = Stage::kWaiting;
    return;
  }
  const Int3 cell = cells_[ahead_.items().back()];
  List<Int3, kFaces.size()> open;
  const Grid::Cubes round = grid_.cubes_round(cell);
  for (const unsigned face : kGatheringOrder) {
    const Int3 next = cell + kFaces[face];
    if (next.y <= height_ && !grid_.is_solid(round[face]) && !cells_.find(next) &&
        is_unfilled(next))
      open.add(next);
  }
  if (grid_.stalled()) return;
  ahead_.remove(ahead_.size() - 1);
  const bool is_held = std::ranges::all_of(open.items(), [this](const Int3& next) {
    return are_within(next, cells_[0], kBasinReach) && reach(next);
  });
  if (is_held) return;
  forget_what_is_dealt_with();
  stage_ = Stage::kIdle;
}

// Whether it is the first cell, along x and z, of a part of the basin that is open above.
bool Pools::is_corner_of_opening(const Int3& cell) {
  const auto is_open_above = [this](const Int3& at) {
    return cells_.find(at) && is_unfilled(at + kUp);
  };
  return is_open_above(cell) && !is_open_above(cell - Int3{1, 0, 0}) &&
         !is_open_above(cell - Int3{0, 0, 1});
}

// Outwards from where the water comes in. The layer above is asked for next. It stops if its
// first cell has been taken back, and in the end makes sure that the water is still coming.
void Pools::fill() {
  const Int3 cell = cells_[ahead_[done_]], above = cell + kUp;
  const Liquid over = liquid_at(grid_, above);
  const bool is_called_off = done_ > 0 && liquid_at(grid_, cells_[0]).level != Liquid::kPooled;
  if (is_called_off && !grid_.stalled()) {
    doubt(cells_[ahead_[done_ - 1]]);
    stage_ = Stage::kIdle;
    return;
  }
  const bool is_top = cell.y == height_;
  const bool is_poured_on = is_top && over.is_flowing() && over.level >= Liquid::kFull - 1;
  const bool may_rise =
      is_top && (!is_lake_known_ || lake_ > height_) && is_corner_of_opening(cell);
  if (is_unfilled(cell)) {
    simulation_.put(cell, {block_of({Fluid::kWater, Liquid::kPooled}), grid_.at(cell).custom},
                    Cause::kFlow);
  }
  if (grid_.stalled()) return;
  if (is_poured_on) ask(above, kFill);
  if (may_rise) ask(above, is_lake_known_ ? kHead + lake_ - above.y : kFill);
  for (const Int3& face : kFaces) {
    const std::optional<Cells::Index> next = cells_.find(cell + face);
    if (!next || cells_.is_marked(*next)) continue;
    cells_.mark(*next);
    ahead_.add(*next);
  }
  if (++done_ < ahead_.size()) return;
  doubt(cells_[0]);
  stage_ = Stage::kIdle;
}

// What is above any lake becomes falling water, which ebbs by itself. The update's cell goes last,
// so that the rest can be found again after a power cut.
void Pools::drain() {
  const Int3 cell = cells_[cells_.size() - 1 - done_];
  if (cell.y > lake_ && liquid_at(grid_, cell).level == Liquid::kPooled) {
    simulation_.put(cell, {block_of({Fluid::kWater, Liquid::kFalling}), grid_.at(cell).custom},
                    Cause::kFlow);
  }
  if (!grid_.stalled() && ++done_ == cells_.size()) stage_ = Stage::kIdle;
}

// The edge of the water keeps asking for more of the same.
void Pools::forget_what_is_dealt_with() {
  updates_.spend(static_cast<int>(updates_.count_due(kind_)) / 2);
  updates_.remove_behind_head(kind_, [this](const Update& other) {
    const std::optional<Cells::Index> index = cells_.find(other.cell);
    if (!index) return false;
    if (stage_ == Stage::kDraining) return other.detail == kDoubt;
    const bool is_in_the_open = stage_ == Stage::kGathering && other.cell.y == height_;
    return other.detail != kDoubt && (is_in_the_open || cells_.is_marked(*index));
  });
}

void Pools::add_to(Digest& digest) const {
  if (stage_ != Stage::kIdle) digest.add(stage_, cells_.size(), ahead_.size(), done_);
}

}  // namespace engine
