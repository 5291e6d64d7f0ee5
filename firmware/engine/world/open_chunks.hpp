// The few chunks that are held cell by cell, to be looked at and edited.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/storage/chunk_reader.hpp"
#include "engine/terrain/probe.hpp"

namespace engine {

// These stop nothing that moves. Nothing opens or shuts, so doors are among them.
constexpr bool is_passable(std::uint8_t number) {
  using namespace design;
  return number == kTuft || number == kFlower || number == kReeds || number == kVine ||
         number == kTorch || number == kWallTorch || number == kSign || number == kDoor ||
         number == kSwingGate || number == kOpenGate;
}

struct OpenChunk {
  ChunkData* data = nullptr;  // its custom blocks are in the order of their cells
  ChunkAddress address;
  std::uint32_t last_used = 0;
  bool open = false;
  bool has_shapes = false;  // if not, any custom block in it is passable

  // What has yet to hear of an edit. While anything has, the chunk stays open.
  bool unsaved = false;      // the store
  bool unshown = false;      // the window
  bool uncoarsened = false;  // the next ring
  // For the last: bit z * 8 + x of word y is set if that cell of the octant is to be made afresh.
  std::array<std::uint64_t, 8> stale_cells{};

  bool pinned() const { return unsaved || unshown || uncoarsened; }
};

class OpenChunks {
 public:
  static constexpr std::size_t arena_bytes(int capacity) {
    return capacity * (sizeof(OpenChunk) + sizeof(ChunkData) + Arena::kLineBytes);
  }
  OpenChunks(storage::Store& store, Arena& arena, int capacity);

  // Closes every chunk, saved or not.
  void restart(const Terrain& terrain, int w);

  // Null if it is not open yet. Then keep asking, and calling step(): one chunk is opened at a
  // time, in place of the one that has gone unused for longest.
  OpenChunk* ask_for(const ChunkAddress& address);
  // Does a little of that, or returns false if there is nothing to do.
  bool step();

  std::span<OpenChunk> all() { return chunks_; }
  std::span<const OpenChunk> all() const { return chunks_; }
  // A bit for each of the 32 chunks from `lowest` up that is newer than the store's.
  std::uint32_t unsaved_above(const ChunkAddress& lowest) const;
  // The store's column above a chunk; no answer while the flash is busy.
  std::optional<storage::Heights> stored_above(const ChunkAddress& lowest) const {
    return store_.heights(key_of(lowest, w_));
  }
  Probe& probe();
  int dimension() const { return w_; }

 private:
  void start_opening(const ChunkAddress& address);

  storage::Store& store_;
  std::span<OpenChunk> chunks_;
  Terrain terrain_;
  int w_ = 0;
  std::uint32_t uses_ = 0;
  OpenChunk* latest_;
  OpenChunk* opening_ = nullptr;
  bool generating_ = false;
  std::optional<Probe> probe_;  // made when it is first needed
  ChunkReader reader_;
};

}  // namespace engine
