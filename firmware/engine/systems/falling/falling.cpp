#include "engine/systems/falling/falling.hpp"

#include <algorithm>

namespace engine {

void Falling::reset() {
  rubble_.clear();
  collapse_.clear();
  blast_ = {};
  bodies_moved_ = false;
}

void Falling::move() {
  const Grid& grid = simulation_.grid;
  if (!bodies_moved_) rubble_.tick();
  bodies_moved_ = !grid.stalled();
  if (bodies_moved_) blast_.tick(simulation_, rubble_, collapse_);
  if (grid.stalled()) return;
  bodies_moved_ = false;
  collapse_.begin_tick();
}

// Only what a player has disturbed is ever checked.
[[gnu::hot]] void Falling::hear(const Changed& changed) {
  if (!simulation_.collapses) return;
  if (changed.cause == Cause::kDug) collapse_.note_gap(changed.cell);
  if (changed.cause == Cause::kPlaced) collapse_.note_load(changed.cell);
}

void Falling::add_to(Digest& digest) const {
  collapse_.add_to(digest);
  rubble_.add_to(digest);
}

bool Falling::valid() const {
  const auto makes_sense = [this](const Body& body) {
    return body.valid() && body.block() != kAir && simulation_.world.can_hold({}, body.contents);
  };
  return std::ranges::all_of(bodies(), makes_sense) && collapse_.valid();
}

}  // namespace engine
