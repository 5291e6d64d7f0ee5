#include "engine/world/editor.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <utility>

#include "engine/content/downsample.hpp"

namespace engine {
namespace {

constexpr int kCoarseCellsPerStep = 16;

Int3 within_chunk(Int3 at) {
  return {at.x & (kChunkSide - 1), at.y & (kChunkSide - 1), at.z & (kChunkSide - 1)};
}
int index_of(Int3 cell) { return ChunkData::index(cell.x, cell.y, cell.z); }

// Where the cell's custom block is in the list, or would go.
Custom* place_of_custom(ChunkData& chunk, int index) {
  return std::to_address(std::ranges::lower_bound(chunk.customs(), index, {}, &Custom::cell));
}

Contents contents_of(ChunkData& chunk, int index) {
  Contents contents{chunk.cells[index]};
  const Custom* const custom = place_of_custom(chunk, index);
  if (custom != chunk.custom_slots.data() + chunk.custom_count && custom->cell == index) {
    contents.custom.emplace(*custom).cell = 0;
  }
  return contents;
}

void put(ChunkData& chunk, int index, const Contents& contents) {
  const bool had_custom = contents_of(chunk, index).custom.has_value();
  Custom* const place = place_of_custom(chunk, index);
  Custom* const end = chunk.custom_slots.data() + chunk.custom_count;
  if (had_custom && !contents.custom) {
    std::copy(place + 1, end, place);
    --chunk.custom_count;
  } else if (!had_custom && contents.custom) {
    std::copy_backward(place, end, end + 1);
    ++chunk.custom_count;
  }
  if (contents.custom) {
    *place = *contents.custom;
    place->cell = static_cast<std::uint16_t>(index);
  }
  chunk.cells[index] = contents.cube;
}

void note_change(OpenChunk& chunk, Int3 cell) {
  chunk.unsaved = chunk.unshown = true;
  if (chunk.address.ring == kMostRings - 1) return;
  chunk.uncoarsened = true;
  chunk.stale_cells[cell.y / 2] |= std::uint64_t{1} << (cell.z / 2 * 8 + cell.x / 2);
}

}  // namespace

std::optional<Contents> Editor::get(Int3 block) {
  const OpenChunk* const chunk = chunks_.ask_for(ChunkAddress::holding(block, 0));
  if (chunk == nullptr) return std::nullopt;
  return contents_of(*chunk->data, index_of(within_chunk(block)));
}

bool Editor::can_hold(Int3 block, const Contents& contents) const {
  const auto inside = [](int at) { return at >= -kWorldReach && at <= kWorldReach; };
  const auto is_cube = [this](Block cube) {
    return type_of(cube) != kAir && (cube & ~kBuilt) < types_.size();
  };
  if (!inside(block.x) || !inside(block.y) || !inside(block.z)) return false;
  if (contents.cube != kAir && !is_cube(contents.cube)) return false;
  if (!contents.custom) return true;
  const auto& [cell, design, turn, filling] = *contents.custom;
  return types_.kind_of(contents.cube) != Kind::kSolid && cell == 0 && turn < 4 &&
         is_cube(filling) && design < kFirstOwnDesign + std::ssize(types_.own_designs());
}

// An edit may come to pin a chunk in every ring.
bool Editor::has_room() const {
  int claimed = kMostRings + kChunksForLooking;
  for (const OpenChunk& chunk : chunks_.all()) {
    if (chunk.pinned()) claimed += chunk.uncoarsened ? kMostRings - chunk.address.ring : 1;
  }
  return claimed <= std::ssize(chunks_.all());
}

EditResult Editor::set(Int3 block, const Contents& contents) {
  if (!can_hold(block, contents)) return EditResult::kInvalid;
  OpenChunk* const chunk = chunks_.ask_for(ChunkAddress::holding(block, 0));
  if (chunk == nullptr) return EditResult::kNotYet;
  const Int3 cell = within_chunk(block);
  if (contents_of(*chunk->data, index_of(cell)) == contents) return EditResult::kDone;
  if (!chunk->uncoarsened && !has_room()) return EditResult::kNoRoom;

  put(*chunk->data, index_of(cell), contents);
  if (contents.custom && !is_passable(contents.custom->design)) chunk->has_shapes = true;
  note_change(*chunk, cell);
  coarsening_ = true;
  ++edits_;
  return EditResult::kDone;
}

bool Editor::step() {
  if (!coarsening_) return false;
  OpenChunk* finest = nullptr;
  for (OpenChunk& chunk : chunks_.all()) {
    if (chunk.uncoarsened && (finest == nullptr || chunk.address.ring < finest->address.ring)) {
      finest = &chunk;
    }
  }
  coarsening_ = finest != nullptr;
  if (finest == nullptr) return false;
  if (OpenChunk* const coarse = chunks_.ask_for(finest->address.parent()))
    coarsen(*finest, *coarse);
  return true;
}

// Only the cells over an edit are made afresh, so the terrain round it keeps its look.
void Editor::coarsen(OpenChunk& fine, OpenChunk& coarse) {
  const Int3& octant = fine.address.at;
  int budget = kCoarseCellsPerStep;
  for (int y = 0; y < 8; ++y) {
    for (std::uint64_t& stale = fine.stale_cells[y]; stale != 0; stale &= stale - 1) {
      if (budget-- == 0) return;
      const int x = std::countr_zero(stale) % 8, z = std::countr_zero(stale) / 8;
      const Block block = coarse_cell({fine.data->cells, fine.data->customs()}, {x, y, z}, types_);
      const Int3 cell = within_chunk({8 * octant.x + x, 8 * octant.y + y, 8 * octant.z + z});
      if (std::exchange(coarse.data->cells[index_of(cell)], block) != block)
        note_change(coarse, cell);
    }
  }
  fine.uncoarsened = false;
}

}  // namespace engine
