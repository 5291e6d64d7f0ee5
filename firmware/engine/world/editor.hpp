// Reads and changes single cells, and carries each change up through the coarser rings.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/content/block_table.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

// All that is in one cell.
struct Contents {
  Block cube = kAir;
  std::optional<Custom> custom = {};  // only in air or water. Its `cell` is always 0 here

  friend bool operator==(const Contents&, const Contents&) = default;
};

enum class EditResult : std::uint8_t {
  kDone,
  kNotYet,   // nothing has changed; try again after some steps
  kNoRoom,   // too many edits are unsaved
  kInvalid,  // outside the world, or contents that it cannot hold
};

class Editor {
 public:
  // So many chunks are never pinned, so that looking at cells goes on whatever is unsaved.
  static constexpr int kChunksForLooking = 8;

  Editor(OpenChunks& chunks, const BlockTable& types) : chunks_(chunks), types_(types) {}

  // No answer until the chunk is open.
  std::optional<Contents> get(Int3 block);
  EditResult set(Int3 block, const Contents& contents);
  bool can_hold(Int3 block, const Contents& contents) const;
  // For a change to the world that is not in a cell.
  void count_edit() { ++edits_; }
  // How many changes there have been.
  std::uint32_t edits() const { return edits_; }

  // Brings a few coarse cells up to date, or returns false if they all are.
  bool step();
  bool coarsening() const { return coarsening_; }

 private:
  bool has_room() const;
  void coarsen(OpenChunk& fine, OpenChunk& coarse);

  OpenChunks& chunks_;
  const BlockTable& types_;
  std::uint32_t edits_ = 0;
  bool coarsening_ = false;
};

}  // namespace engine
