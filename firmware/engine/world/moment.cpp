#include "engine/world/moment.hpp"

#include <algorithm>
#include <utility>

namespace engine {

void Moment::begin(std::span<OpenChunk> chunks) {
  for (OpenChunk& chunk : chunks) {
    if (chunk.unsaved == 0) continue;
    chunk.in_save = std::exchange(chunk.unsaved, 0);
    chunk.uncoarsened_in_save = std::exchange(chunk.uncoarsened, {});
  }
}

void Moment::end(std::span<OpenChunk> chunks, bool failed) {
  for (OpenChunk& chunk : chunks) {
    if (failed) chunk.unsaved |= chunk.in_save;
    chunk.in_save = 0;
    chunk.newest_undo.reset();
  }
  used_ = 0;
}

void Moment::recall(const OpenChunk& chunk, unsigned part, ChunkData& out) const {
  if (part == kBlocksPart) {
    copy_chunk(*chunk.data, out);
  } else {
    std::ranges::copy(*chunk.pages[part - 1], out.cells.begin());
    out.custom_count = 0;
  }
  for (auto next = chunk.newest_undo; next; next = undos_[*next].earlier) {
    const Undo& undo = undos_[*next];
    if (undo.part != part) continue;
    put_contents(out, undo.cell,
                 {undo.value, undo.had_custom ? std::optional(undo.custom) : std::nullopt});
  }
}

}  // namespace engine
