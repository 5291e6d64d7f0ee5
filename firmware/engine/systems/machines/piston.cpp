#include "engine/systems/machines/piston.hpp"

#include <algorithm>

namespace engine {

bool Piston::has_head() const {
  const std::optional<Custom> head = at(1).custom;
  return head && head->design == design::kPistonHead && front_of(*head) == front_;
}

bool Piston::holds(Grid& grid, const Int3& cell, const Custom& head) {
  const std::optional<Custom> piston = grid.at(cell - front_of(head)).custom;
  return piston && piston->design == design::kPiston && is_on(*piston) &&
         front_of(*piston) == front_of(head);
}

bool Piston::is_vacant(const Contents& contents) const {
  return !contents.custom && !simulation_.grid.is_solid(contents.cube) &&
         type_of(contents.cube) != blocks::kPortal;
}

bool Piston::can_move(const Contents& contents) const {
  if (!contents.custom) return simulation_.grid.is_solid(contents.cube);
  const Custom& custom = *contents.custom;
  return custom.design != design::kPistonHead &&
         (custom.design != design::kPiston || !is_on(custom));
}

// Water stays where it is, unless a cube takes its place.
BlockChange Piston::arriving(const Contents& moved, int cells) const {
  if (simulation_.grid.is_solid(moved.cube)) return {ahead(cells), moved};
  const Block there = at(cells).cube;
  const bool is_wet = simulation_.grid.types().kind_of(there) == Kind::kWater;
  return {ahead(cells), {is_wet ? there : kAir, moved.custom}};
}

bool Piston::make(Moves& moves, bool on) {
  Contents piston = contents_;
  piston.custom->block = on ? piston.custom->block | kOn : piston.custom->block & ~kOn;
  moves.add({cell_, piston});
  return simulation_.change({.blocks = moves.items()}, Cause::kWorld);
}

// Someone in the way stops it, unless it rises: then they climb with it.
bool Piston::push() {
  Moves moves;
  int row = 0;
  for (Contents next = at(1); !is_vacant(next); next = at(1 + ++row)) {
    if (row == kLongestRow || !can_move(next)) return false;
    moves.add(arriving(next, row + 2));
  }
  if (front_ != kUp && simulation_.entities.reaches_into(ahead(row + 1))) return false;
  const Custom& piston = *contents_.custom;
  const Block head = kPistonHeads.shade(row - 1) | (piston.block & (kPose | kBuilt));
  moves.add(arriving({kAir, Custom{0, design::kPistonHead, piston.turn, head}}, 1));
  return make(moves, true);
}

// It takes back no more than it pushed, so a wall that the row has met stays where it is.
bool Piston::pull() {
  Moves moves;
  if (has_head() && !simulation_.grid.stalled()) {
    const int pushed = type_of(at(1).custom->block) - kPistonHeads.first + 1;
    int row = 0;
    for (; row < std::clamp(pushed, 1, kLongestRow) && can_move(at(row + 2)); ++row) {
      moves.add(arriving(at(row + 2), row + 1));
    }
    moves.add(arriving({}, row + 1));
  }
  return make(moves, false);
}

}  // namespace engine
