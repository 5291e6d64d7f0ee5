// Carries changes up through the coarser rings. Only the cells over a change are made afresh, so
// the terrain round it keeps its look.
#pragma once

#include "engine/content/block_table.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

// The cell of the next ring over this one, for OpenChunk::uncoarsened.
constexpr unsigned coarse_cell_over(unsigned index) {
  return (index >> 9 & 7) << 6 | (index >> 5 & 7) << 3 | (index >> 1 & 7);
}

class Coarsener {
 public:
  Coarsener(OpenChunks& chunks, const BlockTable& types) : chunks_(chunks), types_(types) {}

  // Has step() see to a chunk. Any other waits for its save.
  void hurry(OpenChunk& chunk) { chunk.coarsen_now = busy_ = true; }
  // Brings a few coarse cells up to date, or returns false if there are none to hurry with. Not
  // while a save still needs the chunks.
  bool step();
  bool busy() const { return busy_; }

  // The same for a chunk of a save, whose blocks were as in `then`. What changes joins the save.
  bool step_in_save(OpenChunk& fine, const ChunkData& then);

 private:
  enum class Occasion : std::uint8_t { kHurry, kSave };

  void coarsen(OpenChunk& fine, const ChunkData& blocks, Occasion occasion);

  OpenChunks& chunks_;
  const BlockTable& types_;
  bool busy_ = false;
};

}  // namespace engine
