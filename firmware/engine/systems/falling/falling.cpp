#include "engine/systems/falling/falling.hpp"

#include <algorithm>

#include "engine/systems/falling/timber.hpp"

namespace engine {

void Falling::reset() {
  rubble_.clear();
  collapse_.clear();
  pieces_.clear();
  blast_ = {};
  next_ = Mover::kRubble;
}

void Falling::move() {
  const Grid& grid = simulation_.grid;
  if (next_ == Mover::kRubble) {
    rubble_.tick();
    if (grid.stalled()) return;
    next_ = Mover::kPieces;
  }
  if (next_ == Mover::kPieces) {
    pieces_.tick();
    if (grid.stalled()) return;
    next_ = Mover::kBlast;
  }
  blast_.tick(simulation_, rubble_, collapse_);
  if (grid.stalled()) return;
  next_ = Mover::kRubble;
  collapse_.begin_tick();
}

// Only what a player has disturbed is ever checked.
[[gnu::hot]] void Falling::hear(const Changed& changed) {
  if (!simulation_.collapses) return;
  if (changed.cause == Cause::kPlaced) collapse_.note_load(changed.cell);
  if (changed.cause != Cause::kDug) return;
  const bool is_felling = is_wood(changed.before.cube, simulation_.grid.types());
  if (is_felling) collapse_.note_cut(changed.cell);
  collapse_.note_gap(changed.cell, is_felling);
}

unsigned Falling::count_moving() const {
  const auto has_parts = [](const Piece& piece) { return !piece.parts.empty(); };
  return bodies().size() + std::ranges::count_if(pieces(), has_parts);
}

void Falling::add_to(Digest& digest) const {
  collapse_.add_to(digest);
  rubble_.add_to(digest);
  pieces_.add_to(digest);
}

bool Falling::valid() const {
  const auto is_block = [this](const auto& holder) {
    return holder.block() != kAir && simulation_.world.can_hold({}, holder.contents);
  };
  const auto is_body = [&](const Body& body) { return body.valid() && is_block(body); };
  const auto is_piece = [&](const Piece& piece) {
    return piece.valid() && std::ranges::all_of(piece.parts.items(), is_block);
  };
  return std::ranges::all_of(bodies(), is_body) && std::ranges::all_of(pieces(), is_piece) &&
         pieces_.parts_in_all() <= Pieces::kMostPartsInAll && collapse_.valid();
}

void Falling::resume() {
  pieces_.resume();
  for (Piece& piece : pieces_.all()) collapse_.redraw(piece);
}

}  // namespace engine
