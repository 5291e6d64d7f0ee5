#include "engine/world/coarsener.hpp"

#include <utility>

#include "engine/content/contents.hpp"
#include "engine/content/downsample.hpp"

namespace engine {
namespace {

constexpr int kCellsPerStep = 16;

}  // namespace

bool Coarsener::step() {
  if (!busy_) return false;
  OpenChunk* finest = nullptr;
  for (OpenChunk& chunk : chunks_.all()) {
    if (!chunk.coarsen_now) continue;
    if (chunk.uncoarsened.empty()) {
      chunk.coarsen_now = false;
    } else if (finest == nullptr || chunk.address.ring < finest->address.ring) {
      finest = &chunk;
    }
  }
  busy_ = finest != nullptr;
  if (busy_) coarsen(*finest, *finest->data, Occasion::kHurry);
  return busy_;
}

bool Coarsener::step_in_save(OpenChunk& fine, const ChunkData& then) {
  if (fine.uncoarsened_in_save.empty()) return false;
  coarsen(fine, then, Occasion::kSave);
  return true;
}

void Coarsener::coarsen(OpenChunk& fine, const ChunkData& blocks, Occasion occasion) {
  OpenChunk* const coarse = chunks_.ask_for(fine.address.parent());
  if (coarse == nullptr) return;
  const bool saving = occasion == Occasion::kSave;
  const auto stale_of = saving ? &OpenChunk::uncoarsened_in_save : &OpenChunk::uncoarsened;
  const Int3& octant = fine.address.at;
  for (int n = 0; n < kCellsPerStep && !(fine.*stale_of).empty(); ++n) {
    const auto number = static_cast<int>((fine.*stale_of).take());
    const Int3 at{number % 8, number / 64, number / 8 % 8};
    const Block block = coarse_cell({blocks.cells, blocks.customs()}, at, types_);
    const unsigned index =
        index_in_chunk({8 * octant.x + at.x, 8 * octant.y + at.y, 8 * octant.z + at.z});
    if (std::exchange(coarse->data->cells[index], block) == block) continue;
    (saving ? coarse->in_save : coarse->unsaved) |= 1 << kBlocksPart;
    chunks_.note_unshown(*coarse, index);
    if (coarse->address.ring == kStoredRings - 1) continue;
    (coarse->*stale_of).add(coarse_cell_over(index));
    if (!saving) hurry(*coarse);
  }
}

}  // namespace engine
