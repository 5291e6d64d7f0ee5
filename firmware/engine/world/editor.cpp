#include "engine/world/editor.hpp"

#include <algorithm>
#include <utility>

#include "engine/content/machines.hpp"

namespace engine {
namespace {

bool is_in_world(const Int3& block) {
  const auto inside = [](int at) { return at >= -kWorldReach && at <= kWorldReach; };
  return inside(block.x) && inside(block.y) && inside(block.z);
}

// The world's own changes leave a player room for an edit, so that it need not wait for a save.
constexpr int spare_pins(Author author) { return author == Author::kWorld ? kStoredRings : 0; }
constexpr std::size_t spare_notes(Author author) { return author == Author::kWorld ? 32 : 0; }

}  // namespace

bool Editor::can_hold(const Int3& block, const Contents& contents) const {
  const auto is_cube = [this](Block cube) {
    return type_of(cube) != kAir && (cube & ~kBuilt) < types_.size();
  };
  if (!is_in_world(block) || (contents.cube != kAir && !is_cube(contents.cube))) return false;
  if (!contents.custom) return true;
  const auto& [cell, design, turn, filling, coat] = *contents.custom;
  return types_.kind_of(contents.cube) != Kind::kSolid && cell == 0 && turn < 4 &&
         is_cube(filling & ~kState) && coat < kMostCoats &&
         design < kFirstOwnDesign + std::ssize(types_.own_designs());
}

// Preparing one change may close any chunk that is not pinned, so each pins its own. Then making
// them cannot fail.
EditResult Editor::apply(const Changes& changes, Author author) {
  const std::size_t count = changes.blocks.size() + changes.values.size();
  if (!moment_.has_room_for(count + spare_notes(author))) return EditResult::kNotYet;
  for (const BlockChange& change : changes.blocks) {
    OpenChunk* chunk = nullptr;
    const EditResult result = prepare(change, author, count, chunk);
    if (result != EditResult::kDone) return result;
  }
  for (const PlaneChange& change : changes.values) {
    const EditResult result = prepare(change, author, count);
    if (result != EditResult::kDone) return result;
  }
  for (const BlockChange& change : changes.blocks) {
    make(change, *chunks_.ask_for(ChunkAddress::holding(change.cell, 0)), author);
  }
  for (const PlaneChange& change : changes.values) make(change, author);
  return EditResult::kDone;
}

// The short way for what wires do by the hundred: a change of state alone, which does not show from
// afar, in a chunk that has been changed before. For any other it returns false.
[[gnu::section(".text.wires"), gnu::flatten]] bool Editor::restate(const BlockChange& change,
                                                                   Contents& before) {
  const Custom& wanted = *change.contents.custom;
  if (!is_wire(wanted.design) || !moment_.has_room_for(1 + spare_notes(Author::kWorld)))
    return false;
  OpenChunk* const chunk = chunks_.ask_if_at_hand(ChunkAddress::holding(change.cell, 0));
  if (chunk == nullptr || !chunk->pinned) return false;
  const unsigned index = index_in_chunk(change.cell);
  const std::span<Custom> customs = chunk->data->customs();
  const auto found = std::ranges::lower_bound(customs, index, {}, &Custom::cell);
  if (found == customs.end() || found->cell != index) return false;
  before = {chunk->data->cells[index], *found};
  before.custom->cell = 0;
  if (found->block == wanted.block || !differ_only_in_state(before, change.contents)) return false;
  moment_.note(*chunk, kBlocksPart, index, before);
  found->block = wanted.block;
  chunk->unsaved |= 1 << kBlocksPart;
  chunks_.note_unshown(*chunk, index);
  count(Author::kWorld);
  return true;
}

[[gnu::hot, gnu::flatten]] EditResult Editor::replace(const BlockChange& change, Author author,
                                                      Contents& before) {
  if (!moment_.has_room_for(1 + spare_notes(author))) return EditResult::kNotYet;
  OpenChunk* chunk = nullptr;
  const EditResult result = prepare(change, author, 1, chunk);
  if (result == EditResult::kDone) before = make(change, *chunk, author);
  return result;
}

EditResult Editor::prepare(const BlockChange& change, Author author, std::size_t count,
                           OpenChunk*& chunk) {
  if (!can_hold(change.cell, change.contents)) return EditResult::kInvalid;
  chunk = chunks_.ask_for(ChunkAddress::holding(change.cell, 0));
  if (chunk == nullptr) return EditResult::kNotYet;
  const bool has_room = chunks_.pin(*chunk, spare_pins(author)) &&
                        (!change.contents.custom || chunks_.make_room_for_customs(*chunk, count));
  return has_room ? EditResult::kDone : EditResult::kNoRoom;
}

EditResult Editor::prepare(const PlaneChange& change, Author author, std::size_t count) {
  if (!is_in_world(change.cell)) return EditResult::kInvalid;
  OpenChunk* const chunk = chunks_.ask_for(ChunkAddress::holding(change.cell, 0));
  if (chunk == nullptr) return EditResult::kNotYet;
  const auto plane = static_cast<unsigned>(change.plane);
  const bool needs_pin = count > 1 || chunks_.planes().is_saved(plane);
  const bool needs_page = change.value != 0 && chunk->pages[plane] == nullptr;
  if (needs_pin && !chunks_.pin(*chunk, spare_pins(author))) return EditResult::kNoRoom;
  if (needs_page && !chunks_.add_page(*chunk, change.plane)) return EditResult::kNoRoom;
  return EditResult::kDone;
}

// Returns what the cell held.
Contents Editor::make(const BlockChange& change, OpenChunk& chunk, Author author) {
  const auto& [cell, contents] = change;
  const unsigned index = index_in_chunk(cell);
  const Contents old = contents_of(*chunk.data, index);
  if (old == contents) return old;
  moment_.note(chunk, kBlocksPart, index, old);
  if (old.custom || contents.custom) {
    chunk.put(index, contents);
  } else {
    chunk.data->cells[index] = contents.cube;
  }
  chunk.unsaved |= 1 << kBlocksPart;
  chunks_.note_unshown(chunk, index);
  chunk.uncoarsened.add(coarse_cell_over(index));
  count(author);
  if (author == Author::kPlayer) {
    chunk.show_now = true;
    coarsener_.hurry(chunk);
  }
  return old;
}

void Editor::make(const PlaneChange& change, Author author) {
  OpenChunk& chunk = *chunks_.ask_for(ChunkAddress::holding(change.cell, 0));
  const auto plane = static_cast<unsigned>(change.plane);
  if (chunk.pages[plane] == nullptr) return;
  const unsigned index = index_in_chunk(change.cell);
  const std::uint8_t old = std::exchange((*chunk.pages[plane])[index], change.value);
  if (old == change.value || !chunks_.planes().is_saved(plane)) return;
  moment_.note(chunk, part_of(change.plane), index, {old});
  chunk.unsaved |= 1 << part_of(change.plane);
  count(author);
}

}  // namespace engine
