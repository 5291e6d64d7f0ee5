#include "engine/systems/fluids/fluids.hpp"

#include <algorithm>

#include "engine/content/machines.hpp"

namespace engine {
namespace {

// In the queue's budget.
constexpr int kEffortOfSettling = 3, kEffortOfFlowing = 5;

// What flows over it spreads. On still water it does not: it is lost in the lake.
bool is_floor(const Contents& contents, const BlockTable& types) {
  return is_watertight(contents, types) || liquid_in(contents.cube, types).level == Liquid::kPooled;
}

// What its neighbours pour into a cell. Water comes before lava.
Liquid inflow(Grid& grid, const Int3& cell, const LiquidsRound& round) {
  if (round[kAbove].fluid != Fluid::kNone) return {round[kAbove].fluid, Liquid::kFalling};
  Liquid most;
  for (unsigned face = kFirstSide; face < round.size(); ++face) {
    const Liquid beside = round[face];
    const int level = beside.depth() - (beside.is_water() ? 1 : 2);
    const bool is_more =
        beside.is_water() == most.is_water() ? level > most.level : level > 0 && beside.is_water();
    if (!is_more) continue;
    if (beside.is_flowing() && !is_floor(grid.at(cell + kFaces[face] - kUp), grid.types()))
      continue;
    most = {beside.fluid, static_cast<std::uint8_t>(level)};
  }
  return most;
}

// Water flows round a custom block. Lava burns tufts and flowers, and the rest stop it.
Contents filled(const Contents& contents, Liquid liquid, const BlockTable& types) {
  const auto& custom = contents.custom;
  if (!custom) return {block_of(liquid)};
  if (liquid.fluid == Fluid::kLava) {
    const bool burns = custom->design == design::kTuft || custom->design == design::kFlower;
    return burns ? Contents{block_of(liquid)} : Contents{kAir, custom};
  }
  return {is_watertight(contents, types) ? kAir : block_of(liquid), custom};
}

}  // namespace

Fluids::Fluids(Simulation& simulation)
    : System(simulation, 8),
      simulation_(simulation),
      grid_(simulation.grid),
      updates_(simulation.updates),
      stir_(updates_.define<&Fluids::stir>(*this, update_number(0), Whereabouts::kAnywhere)),
      sweep_(updates_.define<&Fluids::sweep>(*this, update_number(1), Whereabouts::kNearPlayers)),
      pools_(simulation, update_number(2)) {}

void Fluids::reset() {
  pools_.reset();
  stirred_.clear();
  swept_.clear();
  cells_swept_ = 0;
}

[[gnu::hot]] void Fluids::hear(const Changed& changed) {
  const auto& [cell, before, after, cause] = changed;
  if (differ_only_in_state(before, after) && is_passable(after.custom->design)) return;
  const BlockTable& types = grid_.types();
  const Liquid was = liquid_in(before.cube, types), is = liquid_in(after.cube, types);
  const bool is_by_hand = cause == Cause::kDug || cause == Cause::kPlaced;
  const bool is_of_floor = is_floor(before, types) != is_floor(after, types);
  if (was == is && !is_of_floor && !is_by_hand) return;
  if (updates_.is_crowded() && !is_by_hand) return schedule_sweeps(cell);

  const bool is_foreign = cause != Cause::kFlow;
  const bool is_slow = !is_foreign && (was.fluid == Fluid::kLava || is.fluid == Fluid::kLava);
  const std::uint16_t detail = (is_foreign ? kForeign : 0) | (is_of_floor ? kOfFloor : 0) |
                               (is_foreign && was.is_water() ? kEbb : 0) | (is_slow ? kSlow : 0);
  updates_.schedule_once(stir_, {cell, detail}, is_slow ? kLavaPace : kWaterPace);
}

Verdict Fluids::stir(const Update& update) {
  if (stirred_.empty()) {
    if (!simulation_.entities.keeps_awake(update.cell)) return sleep(update);
    list_stirred(update);
  }
  return settle(stirred_, (update.detail & kSlow) != 0) ? Verdict::kDone : Verdict::kAgain;
}

// A flood that the players have left must not keep the queue crowded.
Verdict Fluids::sleep(const Update& update) {
  if (updates_.size() > UpdateQueue::kCrowd / 4 && (update.detail & kForeign) == 0) {
    schedule_sweeps(update.cell);
  } else {
    updates_.schedule_once(stir_, update, kTicksPerSecond);
  }
  return Verdict::kDone;
}

// Still water is woken only here, by a foreign change beside it.
void Fluids::list_stirred(const Update& update) {
  const auto [cell, detail] = update;
  const Liquid own = liquid_at(grid_, cell);
  const LiquidsRound round = liquids_round(grid_, cell);
  if (grid_.stalled() || (own == Liquid{} && round == LiquidsRound{})) return;
  const bool is_foreign = (detail & kForeign) != 0;
  for (unsigned face = 0; face < round.size(); ++face) {
    const Int3 next = cell + kFaces[face];
    const Liquid held = round[face];
    if (held.level == 0) {
      if (own.level != 0 && face != kAbove) stirred_.add(next);
      continue;
    }
    if (held.is_flowing() || held.fluid == Fluid::kLava) stirred_.add(next);
    const bool may_spread_otherwise =
        held.is_flowing() ? face == kAbove && (detail & kOfFloor) != 0 : is_foreign;
    for (unsigned way = 0; may_spread_otherwise && way < kFaces.size(); ++way) {
      if (way != kAbove && way != (face ^ 1)) stirred_.add(next + kFaces[way]);
    }
    if (!is_foreign || !held.is_water()) continue;
    if (held.level == Liquid::kPooled && (detail & kEbb) != 0) pools_.doubt(next);
    // A leak may have been stopped, or a shaft sunk to water that is under pressure.
    if (held.is_flowing()) pools_.fill_from(next);
    if (!held.is_flowing() && face == kBelow) pools_.fill_from(cell);
  }
  stirred_.add(cell);
  updates_.spend(1);
}

// A crowded queue gets one update for each chunk instead, which stirs all the fluid in that.
void Fluids::schedule_sweeps(const Int3& cell) {
  const Int3 corner = cell & -kChunkSide;
  updates_.schedule_once(sweep_, {corner}, kWaterPace);
  for (const Int3& face : kFaces) {
    const Int3 next = (cell + face) & -kChunkSide;
    if (next != corner) updates_.schedule_once(sweep_, {next}, kWaterPace);
  }
}

Verdict Fluids::sweep(const Update& update) {
  if (swept_.empty() && cells_swept_ < ChunkData::kCells) {
    const auto& cubes = grid_.chunk_of(update.cell).cells;
    if (grid_.stalled()) return Verdict::kAgain;
    do {
      const unsigned index = cells_swept_++;
      if (liquid_in(cubes[index], grid_.types()).level == 0) continue;
      const Int3 cell = update.cell + cell_at_index(index);
      for (const Int3& face : kFaces) swept_.add(cell + face);
      swept_.add(cell);
    } while (swept_.empty() && cells_swept_ % (2 * kChunkSide) != 0);
  }
  if (!settle(swept_, true) || cells_swept_ < ChunkData::kCells) return Verdict::kAgain;
  cells_swept_ = 0;
  return Verdict::kDone;
}

// What is left stays listed, so a stall changes nothing about the order.
bool Fluids::settle(Unsettled& cells, bool lava_may_move) {
  while (!cells.empty() && updates_.budget() > 0) {
    settle(cells.items().back(), lava_may_move);
    if (grid_.stalled()) return false;
    cells.remove(cells.size() - 1);
  }
  return cells.empty();
}

void Fluids::settle(const Int3& cell, bool lava_may_move) {
  const BlockTable& types = grid_.types();
  const Block cube = grid_.cube(cell);
  const Liquid own = liquid_in(cube, types);
  if (cube != kAir && !own.is_flowing() && own.fluid != Fluid::kLava) return;

  const Contents now = grid_.at(cell);
  const LiquidsRound round = liquids_round(grid_, cell);
  const bool hardens = own.fluid == Fluid::kLava && std::ranges::any_of(round, &Liquid::is_water);
  const Contents next = hardens ? Contents{blocks::kStone}
                        : own.level == Liquid::kStill
                            ? now
                            : filled(now, inflow(grid_, cell, round), types);
  const Liquid then = liquid_in(next.cube, types);
  if (grid_.stalled()) return;
  if (next == now) return updates_.spend(kEffortOfSettling);
  if (!hardens && !lava_may_move && (own.fluid == Fluid::kLava || then.fluid == Fluid::kLava)) {
    updates_.schedule_once(stir_, {cell, kSlow}, kLavaPace - kWaterPace);
    return updates_.spend(kEffortOfSettling);
  }
  if (!simulation_.put(cell, next, Cause::kFlow)) return;
  updates_.spend(kEffortOfSettling + kEffortOfFlowing);

  if (then.is_water() && then.level > own.level && then.level >= Liquid::kFull - 1) {
    pools_.fill_from(cell);
  }
  if (!own.is_water() || then.level > own.level) return;
  for (unsigned face = 0; face < round.size(); ++face) {
    if (round[face].level == Liquid::kPooled) pools_.doubt(cell + kFaces[face]);
  }
}

void Fluids::add_to(Digest& digest) const {
  digest.add(stirred_.size(), swept_.size(), cells_swept_);
  pools_.add_to(digest);
}

}  // namespace engine
