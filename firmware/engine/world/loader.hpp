// Keeps the window filled round a focus, the most urgent first: docs/design/streaming.md.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/light/illumination.hpp"
#include "engine/render/stand_ins.hpp"
#include "engine/storage/records.hpp"
#include "engine/world/extent.hpp"
#include "engine/world/load_job.hpp"
#include "engine/world/normal_loader.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

// What the window is to show.
struct Focus {
  Int3 eye;      // in blocks
  int view = 0;  // in blocks
  Angle yaw = 0;
  // To move a ring takes a millisecond. Once so many have, a coarse one may lag a chunk behind.
  int most_moves = kMostRings;
  // Light bounces only in the rings that are drawn, and by the daylight.
  int first_ring = 0;
  std::uint32_t ambient = 0;  // as in Daylight
};

class Loader {
 public:
  // What whole_reach() is when nothing is missing.
  static constexpr int kFarthestChecked = 80;

  // How many rings fit in an arena of this size, with room for their materials. It may be 0.
  static int rings_that_fit(std::size_t bytes);

  // Takes all that is left of the arena, and wants nothing until it has a terrain and a focus.
  Loader(Arena& arena, storage::Store& store, OpenChunks& edited, const BlockTable& types,
         const Fitted& fitted);

  // At any time. The next follow() empties the window. A `pristine` terrain has nothing that was
  // stored or edited.
  void restart(const Terrain& terrain, bool pristine = false);
  // With restart(). The finer rings lean towards this model, to show all they can of it.
  void favour(const std::optional<storage::ModelBounds>& model) { model_ = model; }
  // With restart(). The number of the attribute that has the cells' normals.
  void take_normals_from(std::optional<std::uint8_t> attribute) { normal_attribute_ = attribute; }
  // Only between frames. Evicts what the focus leaves behind, drops any work on that, and shows the
  // raycaster the chunks that have been finished, and the cells that have changed.
  void follow(const Focus& focus);
  // At any time. Does a small piece of the most urgent work, or returns false if there is none.
  bool step(bool may_take_long = true);

  Arena give_up(std::size_t bytes) {
    return window_.give_up(std::min(ring_count_, kStoredRings) - 1, bytes);
  }
  void recolour(Block number, const BlockType& type) {
    window_.recolour(number, type);
    light_.learn(number, type);
  }

  // Between frames. The next follow() takes them away.
  bool show_stand_ins(const StandIns::Wanted& wanted) { return stand_ins_.show(wanted); }

  const Window& window() const { return window_; }
  // From the finest ring that has the block. Beyond them all is the open sky.
  CellLight light_at(const Int3& block) const;
  const light::Illumination& light() const { return light_; }
  // The focus's view, or as much of it as the rings reach.
  int view() const { return view_; }
  int last_ring() const { return last_ring_; }
  bool has_terrain() const { return has_terrain_; }
  // No chunk in the window has anything at or above this height, in blocks.
  int top() const;
  // Nothing shades a place that is over this ring and at least this high. The sun is as in
  // Daylight.
  int shadow_ceiling(int ring, const Int3& sun) const;
  // Whether the raycaster has been shown every chunk that the last focus is going to get.
  bool settled() const {
    return idle_ && !lagging_ && !unpublished_ && !edited_.any_unshown() && top() <= sky_ &&
           light_.settled() && normals_.settled();
  }
  // Whether its ring is to hold this chunk.
  bool wants(const ChunkAddress& address) const {
    return rings_[address.ring].extent.holds(address.at);
  }
  // After follow(): the finest ring lacks nothing within this many blocks of the eye along x and z.
  int whole_reach() const;
  std::uint32_t chunks_generated() const { return chunks_generated_; }

 private:
  static constexpr int kColumnsPerRing = Window::kSide * Window::kSide;

  // The state of one column of the window. The masks have a bit for each layer.
  struct Stack {
    int top = INT_MIN;  // in blocks
    bool surveyed = false;
    std::uint8_t handled = 0;
    std::uint8_t refused = 0;  // handled, but left absent for want of room
    std::uint8_t stale = 0;    // in a far ring: handled, but changed since
  };

  struct Ring {
    Extent extent;
    unsigned layers = 0;
    std::size_t cursor = 0;  // the columns before this one in the load order are complete
    int top = INT_MIN;       // in blocks
    std::array<Stack, kColumnsPerRing> stacks;
    const Stack* surveyed_last = nullptr;  // none while a survey is unfinished
  };

  void empty_window(const Terrain& terrain);
  void refocus(const Focus& focus);
  Extent extent_of(int ring) const;
  int rings_for(int view) const;
  void move_ring(int ring, const Extent& extent);
  void note_stale(const ChunkAddress& changed);
  void evict_stale();
  void evict_layers(int ring, int place, unsigned layers);
  void show_changes();
  int show(OpenChunk& chunk, int effort);
  void replace(OpenChunk& chunk);

  bool step_light();
  bool step_loading();
  std::optional<ChunkAddress> most_urgent_column(int ring);
  bool start_job();
  void start_on_column(ChunkAddress address);
  void raise_top(const ChunkAddress& address, int cells);
  void admit(const ChunkAddress& address, std::optional<Block> filling, const Chunk& chunk,
             bool is_generated = false);
  Stack& stack_of(const ChunkAddress& address);
  Column& column_of(const ChunkAddress& address);

  OpenChunks& edited_;
  const BlockTable& types_;
  int ring_count_;
  std::span<Column> columns_;
  std::span<std::uint8_t> far_room_;
  std::span<StandIns::Note> notes_;
  light::Illumination light_;
  NormalLoader normals_;
  Window window_;
  StandIns stand_ins_{window_, notes_};
  std::array<Ring, kMostRings> rings_;
  std::optional<Terrain> next_terrain_;
  std::optional<storage::ModelBounds> model_;
  std::optional<std::uint8_t> normal_attribute_;

  Int3 eye_;
  unsigned heading_ = 0;
  int view_ = 0;
  int last_ring_ = 0;
  int sky_ = 0;  // in blocks, as are the two tops
  int built_top_ = INT_MIN;

  bool has_terrain_ = true;
  bool pristine_ = false;
  bool idle_ = false;
  bool lagging_ = false;  // a ring has yet to move
  bool unpublished_ = false;
  bool any_stale_ = false;
  bool stale_shows_ = false;     // the stored rings may no longer hide it
  bool is_amid_column_ = false;  // some of its chunks are still to come
  bool light_went_last_ = false;
  int guesses_left_ = 0;          // in this follow()
  std::size_t next_to_show_ = 0;  // of the open chunks
  std::uint32_t chunks_generated_ = 0;
  LoadJob job_;
  Packer edit_packer_;
};

}  // namespace engine
