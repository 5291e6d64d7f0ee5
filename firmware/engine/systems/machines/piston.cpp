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

bool Piston::Stroke::meets(const Stroke& other) const {
  const Int3 end = cell + front * beyond, other_end = other.cell + other.front * other.beyond;
  return std::ranges::all_of(std::array{&Int3::x, &Int3::y, &Int3::z}, [&](Axis axis) {
    return std::min(cell.*axis, end.*axis) <= std::max(other.cell.*axis, other_end.*axis) &&
           std::min(other.cell.*axis, other_end.*axis) <= std::max(cell.*axis, end.*axis);
  });
}

// Someone in the way stops it, unless it rises: then they climb with it.
std::optional<int> Piston::row_to_push() const {
  int row = 0;
  for (Contents next = at(1); !is_vacant(next); next = at(1 + ++row)) {
    if (row == kLongestRow || !can_move(next)) return std::nullopt;
  }
  if (front_ != kUp && simulation_.entities.reaches_into(ahead(row + 1))) return std::nullopt;
  return row;
}

// It takes back no more than it pushed, so a wall that the row has met stays where it is.
int Piston::row_to_pull() const {
  if (!has_head() || simulation_.grid.stalled()) return 0;
  const int pushed = type_of(at(1).custom->block) - kPistonHeads.first + 1;
  int row = 0;
  while (row < std::clamp(pushed, 1, kLongestRow) && can_move(at(row + 2))) ++row;
  return row;
}

std::optional<Piston::Stroke> Piston::stroke() const {
  const std::optional<int> row = is_on(*contents_.custom) ? row_to_pull() : row_to_push();
  return row ? std::optional(Stroke{cell_, front_, *row + 1}) : std::nullopt;
}

bool Piston::push() {
  const std::optional<int> pushed = row_to_push();
  if (!pushed) return false;
  const int row = *pushed;
  Moves moves;
  for (int block = 1; block <= row; ++block) moves.add(arriving(at(block), block + 1));
  const Custom& piston = *contents_.custom;
  const Block head = kPistonHeads.shade(row - 1) | (piston.block & (kPose | kBuilt));
  moves.add(arriving({kAir, Custom{0, design::kPistonHead, piston.turn, head}}, 1));
  return make(moves, true);
}

bool Piston::pull(bool with_row) {
  Moves moves;
  if (has_head()) {
    const int row = with_row ? row_to_pull() : 0;
    for (int block = 1; block <= row; ++block) moves.add(arriving(at(block + 1), block));
    moves.add(arriving({}, row + 1));
  }
  return make(moves, false);
}

}  // namespace engine
