#include "engine/systems/joining/joiner.hpp"

#include "engine/content/joining.hpp"

namespace engine {
namespace {

constexpr std::uint16_t kEverySide = kBacks.size();

// A fill lays these. Whatever else a tool puts down, as a paste does, has the shape that it should.
bool is_unjoined(const Contents& contents) {
  const std::uint8_t number = design_in(contents);
  return (is_post(number) && arms_of({number}) == 0) ||
         (number == design::kWire && pose_of(contents.custom->block) == kCrossWire);
}

// Whether a block of that design must be looked at when one of the other comes or goes beside it.
bool heeds(std::uint8_t number, std::uint8_t other) {
  if (is_stairs(number)) return is_stairs(other);
  return number == design::kDoor ? other == design::kDoor : can_join(number);
}

}  // namespace

Joiner::Joiner(Simulation& simulation)
    : System(simulation, 6),
      simulation_(simulation),
      changed_(simulation.updates.define<&Joiner::look_round>(*this, update_number(0),
                                                              Whereabouts::kNearPlayers)),
      reshape_(simulation.updates.define<&Joiner::reshape>(*this, update_number(1),
                                                           Whereabouts::kNearPlayers)) {}

[[gnu::hot]] void Joiner::hear(const Changed& changed) {
  UpdateQueue& updates = simulation_.updates;
  if (changed.cause == Cause::kDug || changed.cause == Cause::kPlaced) {
    const auto designs =
        static_cast<std::uint16_t>(design_in(changed.after) << 8 | design_in(changed.before));
    updates.schedule_once(changed_, {changed.cell, designs});
  } else if (changed.cause == Cause::kTool && is_unjoined(changed.after) && !updates.is_crowded()) {
    updates.schedule_once(reshape_, {changed.cell, kEverySide});
  }
}

// A corner of stairs that the player has chosen stays one.
Verdict Joiner::look_round(const Update& update) {
  Grid& grid = simulation_.grid;
  const std::uint8_t before = update.detail & 255, after = update.detail >> 8;
  const auto ask = [&](const Int3& cell, std::uint16_t side) {
    if (!grid.stalled()) simulation_.updates.schedule_once(reshape_, {cell, side});
  };
  if (can_join(after) && (is_straight_stairs(after) || !is_stairs(after))) {
    ask(update.cell, kEverySide);
  }
  for (unsigned side = 0; side < kBacks.size(); ++side) {
    const Int3 cell = update.cell + kBacks[side];
    const std::uint8_t there = design_in(grid.at(cell));
    if (heeds(there, before) || heeds(there, after)) ask(cell, (side + 2) % 4);
  }
  if (is_wire(design_in(grid.at(update.cell - kUp)))) ask(update.cell - kUp, kEverySide);
  if (is_wire(after)) climb_steps(update.cell);
  return Verdict::kDone;
}

// Wires that lie on the two sides of a step share no face, so the lower gets another on top.
void Joiner::climb_steps(const Int3& cell) {
  constexpr int kEffort = 4;
  Grid& grid = simulation_.grid;
  const auto has_lying_wire = [&grid](const Int3& at) {
    return is_wire(design_in(grid.at(at))) && grid.is_solid(grid.cube(at - kUp));
  };
  if (!has_lying_wire(cell)) return;
  for (const Int3& side : kBacks) {
    for (const bool rises : {true, false}) {
      const Int3 other = cell + side + kUp * (rises ? 1 : -1), riser = cell + (rises ? kUp : side);
      if (!has_lying_wire(other) || grid.at(riser) != Contents{}) continue;
      simulation_.put(riser, {kAir, grid.at(cell).custom}, Cause::kPlaced);
    }
  }
  if (!grid.stalled()) simulation_.updates.spend(kEffort);
}

Verdict Joiner::reshape(const Update& update) {
  constexpr int kEffort = 3;
  Grid& grid = simulation_.grid;
  const Contents old = grid.at(update.cell);
  if (!old.custom) return Verdict::kDone;
  Neighbours neighbours{.sides = {}, .above = grid.at(update.cell + kUp)};
  for (unsigned side = 0; side < kBacks.size(); ++side) {
    neighbours.sides[side] = grid.at(update.cell + kBacks[side]);
  }
  const unsigned side = update.detail;
  const Contents shaped{old.cube,
                        is_post(old.custom->design) && side < kEverySide
                            ? joined_at(*old.custom, side, neighbours.sides[side], grid.types())
                            : joined(*old.custom, neighbours, grid.types())};
  if (shaped != old) simulation_.put(update.cell, shaped, Cause::kAftermath);
  if (!grid.stalled()) simulation_.updates.spend(kEffort);
  return Verdict::kDone;
}

}  // namespace engine
