// Spreads one channel of light through one chunk, a level at a time from the brightest down.
#pragma once

#include <array>
#include <cstdint>

#include "engine/light/cell_bits.hpp"
#include "engine/render/cell_light.hpp"

namespace engine::light {

// Where light can go in a chunk.
struct Passages {
  CellBits passable, dims;
  bool has_seals = false;
  std::array<CellBits, kFaceCount> sealed;  // only if it has any

  // These take some of a word's cells, and leave those that light can leave or enter by a face.
  std::uint32_t ways_out(unsigned face, unsigned word, std::uint32_t cells) const {
    return has_seals ? cells & ~sealed[face][word] : cells;
  }
  // What is closed on both sides is lit from both, or its grooves would be black.
  std::uint32_t ways_in(unsigned face, unsigned word, std::uint32_t cells) const {
    return has_seals ? cells & ~(sealed[face][word] & ~sealed[opposite(face)][word]) : cells;
  }
};

class Flood {
 public:
  // Light loses `fall` levels in each cell, but none where it `drops` into one that does not dim
  // it. `levels` has those of the cells that glow, and gets the rest. Both must outlive the work.
  void start(const Passages& passages, ChunkLevels& levels, unsigned fall, bool drops);
  // In place of that, for the sky in a chunk with no seals. It first gives the full sky to all that
  // lies straight under the cells `above` that have it, and needs nothing in `levels`.
  void start_under(const std::array<std::uint32_t, kWordsInALayer>& above, const Passages& passages,
                   ChunkLevels& levels, unsigned fall);
  // Before any step: has the cells of a word that glow shine.
  void kindle(unsigned word);

  // The cells of a word that no light has reached yet.
  std::uint32_t unlit(unsigned word) const { return unlit_[word]; }
  // Light comes into these cells from outside. It must be below any level that has been spread.
  void pour(unsigned word, std::uint32_t cells, const Levels& levels, unsigned loss);

  // Spreads the next level, and returns how many words of cells got it.
  unsigned step();
  bool is_done() const { return next_level_ == 0; }

 private:
  void reset(const Passages& passages, ChunkLevels& levels, unsigned fall, bool drops);
  void offer(unsigned level, unsigned word, std::uint32_t cells);
  void spread(unsigned level, unsigned word, std::uint32_t cells);
  unsigned claim(unsigned level);

  const Passages* passages_ = nullptr;
  ChunkLevels* levels_ = nullptr;
  unsigned fall_ = 1, next_level_ = 0;
  bool drops_ = false;
  CellBits unlit_;
  // By level: the cells that it has been offered to, and a bit for each layer that has any.
  std::array<CellBits, CellLight::kFull + 1> offers_{};
  std::array<std::uint16_t, CellLight::kFull + 1> layers_{};
};

}  // namespace engine::light
