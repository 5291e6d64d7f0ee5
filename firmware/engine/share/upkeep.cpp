#include "engine/share/upkeep.hpp"

#include <algorithm>

namespace engine::share {

void Upkeep::restart() {
  foreseen_.clear();
  stale_.clear();
  is_renewing_ = has_lost_track_ = false;
}

// One ring's tiles in each tick. Those of the last stored ring are under the far rings too.
void Upkeep::look_ahead(unsigned now) {
  constexpr std::size_t kStaleAskedFor = 12;
  constexpr unsigned kTicksPerLook = 16;
  for (const ChunkAddress& chunk :
       stale_.items().first(std::min<std::size_t>(stale_.size(), kStaleAskedFor))) {
    mirror_.ask_for(chunk);
  }
  const int last_ring = play_.simulation().world.loader().last_ring();
  const int turn = static_cast<int>(now % kTicksPerLook);
  const Int3 eye = play_.camera().block();
  if (turn == kStoredRings) mirror_.ask_for_chunks_round(ChunkAddress::holding(eye, 0), 1);
  if (turn >= kStoredRings || turn > last_ring) return;
  const bool is_under_far_rings = turn == kStoredRings - 1 && last_ring > turn;
  mirror_.ask_for_tiles_round(ChunkAddress::holding(eye, turn), is_under_far_rings ? 2 : 1);
}

bool Upkeep::foresee(const engine::Changed& edit, std::uint32_t number) {
  OpenChunk* const chunk = replica_.find_to_patch(ChunkAddress::holding(edit.cell, 0));
  if (chunk == nullptr || !replica_.patch(*chunk, index_in_chunk(edit.cell), edit.after))
    return false;
  chunk->show_now = !chunk->unshown.empty();
  foreseen_.add({edit.cell, number});
  play_.systems().crumbs.hear(edit);
  play_.simulation().noises.hear(edit);
  return true;
}

void Upkeep::note_done(std::uint32_t done) {
  foreseen_.remove_if(
      [done](const Foreseen& edit) { return static_cast<int>(edit.number - done) <= 0; });
}

void Upkeep::note_stale(const ChunkAddress& chunk) {
  if (std::ranges::count(stale_.items(), chunk) != 0 || !replica_.holds(chunk)) return;
  has_lost_track_ = has_lost_track_ || stale_.full();
  stale_.add(chunk);
}

// The owner does not say why a cell has changed, so that is guessed.
void Upkeep::sound(const Int3& cell, const Contents& before, const Contents& after) {
  Simulation& simulation = play_.simulation();
  const auto has_matter = [&](const Contents& contents) {
    return contents.custom || simulation.grid.is_solid(contents.cube);
  };
  const Cause cause = has_matter(before) == has_matter(after)
                          ? has_matter(after) ? Cause::kWorld : Cause::kFlow
                      : has_matter(after) ? Cause::kPlaced
                                          : Cause::kDug;
  if (before != after) simulation.noises.hear({cell, before, after, cause});
}

// Patching a cell twice does no harm.
bool Upkeep::take(const Cells& cells, Bytes tail) {
  const ChunkAddress& address = cells.chunk;
  mirror_.note_changed(address);
  OpenChunk* const chunk = replica_.find_to_patch(address);
  if (chunk == nullptr) note_stale(address);
  for (Cell cell; chunk != nullptr && !tail.empty() && take_from(tail, cell);) {
    const Int3 at = address.at * kChunkSide + cell_at_index(cell.index());
    const bool is_finest = address.ring == 0;
    if (is_finest && std::ranges::count(foreseen_.items(), at, &Foreseen::cell) != 0) continue;
    const Contents after = is_finest ? cell.contents() : Contents{cell.cube};
    const std::optional<Contents> before = replica_.patch(*chunk, cell.index(), after);
    if (!before) return false;
    if (is_finest) sound(at, *before, after);
  }
  return true;
}

// An open chunk stays as it is until its record comes, so the player is not held up.
bool Upkeep::take(const Changed& changed, Bytes /*tail*/) {
  mirror_.note_changed(changed.chunk);
  replica_.find_to_patch(changed.chunk);
  note_stale(changed.chunk);
  return true;
}

// A chunk is opened before the next message, which may be a change to it.
bool Upkeep::take(const RecordPart& part, Bytes tail) {
  const ChunkAddress chunk{part.key.level, part.key.at()};
  if (!is_renewing_) {
    if (!mirror_.take(part, tail) || part.key.kind != storage::Kind::kChunk) return true;
    const unsigned count = stale_.size();
    stale_.remove_if([&](const ChunkAddress& other) { return other == chunk; });
    if (stale_.size() == count) return true;
  }
  is_renewing_ = !replica_.renew(chunk);
  return !is_renewing_;
}

bool Upkeep::take(const StoredColumn& column, Bytes /*tail*/) {
  mirror_.take(column);
  return true;
}

bool Upkeep::take(const Unsaved& unsaved, Bytes /*tail*/) {
  mirror_.note_stored(unsaved.chunk);
  return true;
}

bool Upkeep::take(const Listed& listed, Bytes /*tail*/) {
  mirror_.take(listed);
  return true;
}

}  // namespace engine::share
