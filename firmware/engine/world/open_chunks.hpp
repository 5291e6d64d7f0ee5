// The few chunks that are held cell by cell, to be looked at and changed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/base/number_set.hpp"
#include "engine/content/contents.hpp"
#include "engine/storage/chunk_reader.hpp"
#include "engine/terrain/probe.hpp"
#include "engine/world/planes.hpp"

namespace engine {

// The parts of a chunk that are saved apart, a bit for each: its blocks, and then each plane.
using Parts = std::uint8_t;
inline constexpr unsigned kBlocksPart = 0;
constexpr unsigned part_of(Plane plane) { return 1 + static_cast<unsigned>(plane); }

// Cells of the next ring, within the octant that a chunk covers, at (y * 8 + z) * 8 + x.
using CoarseCells = NumberSet<ChunkData::kCells / 8>;

struct OpenChunk {
  ChunkData* data = nullptr;  // its custom blocks are in the order of their cells
  ChunkAddress address;
  std::uint32_t last_used = 0;
  bool open = false;
  // Whether `data` has room for any number of custom blocks, and whether it needs that.
  bool is_wide = false;
  bool needs_width = false;
  bool has_shapes = false;  // if not, any custom block in it is passable

  // A pinned chunk is not closed. Nor is its parent, which has a slot though it may not be open.
  bool pinned = false;
  OpenChunk* parent = nullptr;

  // What has yet to hear of its changes: the store, the window and the next ring.
  Parts unsaved = 0;
  NumberSet<ChunkData::kCells> unshown{};
  CoarseCells uncoarsened{};
  // Whether the last two are to hear at once.
  bool show_now = false;
  bool coarsen_now = false;

  // Its share of the save that is under way.
  Parts in_save = 0;
  CoarseCells uncoarsened_in_save{};
  std::optional<std::uint16_t> newest_undo{};  // see Moment

  std::array<PlanePage*, kMostPlanes> pages{};

  bool is_patched = false;  // in a Replica, which saves nothing

  bool is_newer_than_store() const {
    return ((unsaved | in_save) & 1 << kBlocksPart) != 0 || is_patched;
  }
  // It must have room for a custom block.
  void put(unsigned cell, const Contents& contents) {
    put_contents(*data, cell, contents);
    if (contents.custom && !is_passable(contents.custom->design)) has_shapes = true;
  }
};

// Hears of every change to a cell of any ring, just after it. It must not use the world.
class ChangeWatcher {
 public:
  virtual void note_change(const ChunkAddress& chunk, unsigned cell) = 0;

 protected:
  ~ChangeWatcher() = default;
};

class OpenChunks {
 public:
  // So many are never pinned, so that looking at cells goes on whatever is unsaved.
  static constexpr int kChunksForLooking = 8;
  static constexpr int kMostPagesPinned = 48;

  // A narrow chunk is the first quarter of a ChunkData, and has room for so many custom blocks.
  static constexpr unsigned kNarrowCustoms = 256;
  static constexpr std::size_t kNarrowBytes =
      offsetof(ChunkData, custom_slots) + kNarrowCustoms * sizeof(Custom);

  // How many of each kind it holds. More than kChunksForLooking must be wide.
  struct Room {
    int wide;
    int narrow;
  };
  static constexpr std::size_t arena_bytes(const Room& room) {
    return room.wide * sizeof(ChunkData) + room.narrow * kNarrowBytes +
           (room.wide + room.narrow) * (sizeof(OpenChunk) + Arena::kLineBytes);
  }
  OpenChunks(storage::Store& store, Arena& arena, const Room& room);

  // Closes every chunk, saved or not.
  void restart(const Terrain& terrain, int w);
  // Before any chunk is changed.
  Plane define(const PlaneSpec& spec, std::span<PlanePage> pages);
  const Planes& planes() const { return planes_; }

  // Null if it is not open yet. Then keep asking, and calling step(): one chunk is opened at a
  // time, in place of the one that has gone unused for longest.
  OpenChunk* ask_for(const ChunkAddress& address) {
    OpenChunk* const chunk = ask_if_at_hand(address);
    return chunk != nullptr ? chunk : look_for(address);
  }
  // The same, but it opens and closes nothing, and may miss a chunk that has not been used lately.
  OpenChunk* ask_if_at_hand(const ChunkAddress& address) {
    OpenChunk* const hinted = hint_for(address);
    if (hinted->address != address || !hinted->open) [[unlikely]]
      return nullptr;
    hinted->last_used = openings_;
    return hinted;
  }
  // Does a little of that, or returns false if there is nothing to do.
  bool step();
  bool is_opening() const { return opening_ != nullptr; }
  bool is_opening(const ChunkAddress& address) const {
    return is_opening() && opening_->address == address;
  }
  // Whoever wanted that chunk will ask again.
  void give_up_opening();
  // Null unless it is open. It does not count as a use.
  OpenChunk* find(const ChunkAddress& address);

  // Each returns false if too much is pinned already, and may close chunks that are not. Pinning
  // leaves room for `spare` more.
  bool pin(OpenChunk& chunk, int spare) { return chunk.pinned || pin_with_ancestors(chunk, spare); }
  bool make_room_for_customs(OpenChunk& pinned, std::size_t more) {
    return pinned.needs_width || pinned.data->custom_count + more <= kNarrowCustoms ||
           widen(pinned);
  }
  bool add_page(OpenChunk& chunk, Plane plane);
  // Lets go of those whose changes everything has heard of.
  void unpin_finished();

  void note_unshown(OpenChunk& chunk, unsigned cell) {
    chunk.unshown.add(cell);
    any_unshown_ = true;
    if (watcher_ != nullptr) [[unlikely]]
      watcher_->note_change(chunk.address, cell);
  }
  // It may be null.
  void watch(ChangeWatcher* watcher) { watcher_ = watcher; }
  // Whether the window may have cells to hear of. It says when it has heard of them all.
  bool any_unshown() const { return any_unshown_; }
  void note_all_shown() { any_unshown_ = false; }

  std::span<OpenChunk> all() { return chunks_; }
  std::span<const OpenChunk> all() const { return chunks_; }
  // A bit for each of the 32 chunks from `lowest` up that is newer than the store's.
  std::uint32_t unsaved_above(const ChunkAddress& lowest) const;
  // The store's column above a chunk; no answer while the flash is busy.
  std::optional<storage::Heights> stored_above(const ChunkAddress& lowest) const {
    return store_.heights(key_of(lowest, w_));
  }
  storage::Key key_of_part(const OpenChunk& chunk, unsigned part) const;
  // Only while no chunk is being opened.
  Probe& probe();
  int dimension() const { return w_; }

 private:
  OpenChunk*& hint_for(const ChunkAddress& address) {
    const auto& [ring, at] = address;
    return hints_[((at.y + ring) & 3) << 6 | (at.z & 7) << 3 | (at.x & 7)];
  }
  OpenChunk* look_for(const ChunkAddress& address);
  OpenChunk* slot_of(const ChunkAddress& address);
  OpenChunk& least_used(auto eligible);
  OpenChunk& take_slot(const ChunkAddress& address);
  void close(OpenChunk& chunk);
  PlanePage& take_page(OpenChunk& chunk, unsigned plane);
  OpenChunk& free_wide_slot();
  bool can_pin_width() const;
  bool widen(OpenChunk& chunk);
  bool can_pin_pages(int more) const;
  bool pin_with_ancestors(OpenChunk& chunk, int spare);
  void count_pinned(OpenChunk& chunk);
  void read_part_below(unsigned part);
  void finish_opening();

  storage::Store& store_;
  std::span<OpenChunk> chunks_;
  int wide_slots_;
  Planes planes_;
  std::array<OpenChunk*, 256> hints_;  // where each chunk was last found
  int chunks_pinned_ = 0;
  int pages_pinned_ = 0;
  bool any_unshown_ = false;
  ChangeWatcher* watcher_ = nullptr;
  Terrain terrain_;
  int w_ = 0;

  std::uint32_t openings_ = 0;  // the clock of `last_used`
  OpenChunk* opening_ = nullptr;
  OpenChunk* desk_ = nullptr;    // the wide slot that it is read into, which may be its own
  unsigned part_ = kBlocksPart;  // that is being read
  bool generating_ = false;
  std::optional<Probe> probe_;  // made when it is first needed
  ChunkReader reader_;
};

}  // namespace engine
