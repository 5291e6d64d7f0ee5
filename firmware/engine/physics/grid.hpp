// The world's cells as a tick sees them. Nothing here waits.
//
// What needs a chunk that is not open asks for it and *stalls* the grid. From then on what it reads
// means nothing, and what it would change is left alone. So a piece of a tick looks first, changes
// cells next, and keeps its results only if the grid is not stalled. If it is, the tick stops there
// and that piece is run again later. Streaming can change when a tick ends, but never what it does.
// A piece may count on having OpenChunks::kChunksForLooking open at once, and no more.
#pragma once

#include <array>
#include <cstdint>

#include "engine/content/fluids.hpp"
#include "engine/physics/digest.hpp"
#include "engine/world/world.hpp"

namespace engine {

class Grid {
 public:
  explicit Grid(World& world) : world_(world), types_(world.catalogue().types) {}

  bool stalled() const { return stalled_; }
  // For something else that is not at hand.
  void stall() { stalled_ = true; }
  // The same when nothing is lacking, so that a long tick leaves the main loop some turns.
  void pause() { stalled_ = paused_ = true; }
  bool paused() const { return paused_; }
  // Before a tick goes on.
  void resume() { stalled_ = paused_ = false; }

  const BlockTable& types() const { return types_; }
  // For another world, whose designs have other shapes.
  void forget_shapes() { shape_known_ = {}; }

  // Nature's are told at once. Lava is solid only to a ray.
  bool is_solid(Block block) const {
    if (block < kNaturalTypes) return kind_of(block) == Kind::kSolid;
    return types_.kind_of(block) == Kind::kSolid && !is_lava(block);
  }
  Contents at(const Int3& cell) {
    return contents_of(*chunk_holding(cell).data, index_in_chunk(cell));
  }
  // The solid cube there, or the block of the custom one. Air if there is neither.
  Block matter(const Int3& cell);
  Block cube(const Int3& cell) { return chunk_holding(cell).data->cells[index_in_chunk(cell)]; }
  // Those beyond each face, and quicker than one by one.
  using Cubes = std::array<Block, kFaces.size()>;
  Cubes cubes_round(const Int3& cell);
  // The same for matter().
  Cubes matter_round(const Int3& cell);
  std::uint8_t value(Plane plane, const Int3& cell) {
    const PlanePage* const page = page_of(plane, cell);
    return page != nullptr ? (*page)[index_in_chunk(cell)] : 0;
  }
  // That of the cell's chunk, or null if it has none.
  const PlanePage* page_of(Plane plane, const Int3& cell) {
    return chunk_holding(cell).pages[static_cast<unsigned>(plane)];
  }
  // Makes them all, or none if the grid is stalled or the world refuses.
  bool apply(const Changes& changes, Author author);
  // The same for one block. `before` becomes what the cell held.
  bool apply(const BlockChange& change, Author author, Contents& before);
  // Whether the chunk that holds `in_chunk` has a block within a chunk's length of `cell`.
  bool has_block_near(const Int3& in_chunk, const Int3& cell);
  // All of the chunk that holds a cell, which is good until the grid is next used.
  const ChunkData& chunk_of(const Int3& cell) { return *chunk_holding(cell).data; }
  // A bit for each of the 64 chunks from this one up that is not just as it was generated.
  std::uint64_t touched_above(const Int3& chunk) {
    const std::optional<std::uint64_t> layers = world_.touched_above({0, chunk});
    if (!layers) stall();
    return layers.value_or(0);
  }
  // Has a cell's chunk opened before it is needed.
  void expect(const Int3& cell) { world_.ask_for({0, cell >> kChunkBits}); }

  // These two go by the true shapes of custom blocks, but for those that are passable.
  enum class Obstacle : std::uint8_t { kNone, kCube, kCustom };
  Obstacle obstacle_at(const Position& point);
  bool obstructs(const Int3& corner, const Bounds& bounds);

  // Of every change since it was restarted.
  const Digest& history() const { return history_; }
  void restart_history(const Int3& origin) { history_ = Digest(origin); }

 private:
  friend class Vicinity;

  // Bit z * 8 + x of word y is set for each texel that is in the way.
  using Shape = std::array<std::uint64_t, Design::kSide>;

  // Good until a chunk is next asked for.
  const OpenChunk& chunk_holding(const Int3& cell) {
    const OpenChunk* const chunk = world_.ask_if_at_hand(cell >> kChunkBits);
    return chunk != nullptr ? *chunk : look_for_chunk(cell.x, cell.y, cell.z);
  }
  const OpenChunk& look_for_chunk(int x, int y, int z);
  bool is_done(EditResult result) {
    stalled_ = result == EditResult::kNotYet;
    return result == EditResult::kDone;
  }
  void add_to_history(const BlockChange& change) {
    history_.add_cell(change.cell);
    history_.add(change.contents);
  }

  const Shape& shape_of(unsigned number);
  bool has_texel(const Custom& custom, Int3 first, Int3 last);

  World& world_;
  const BlockTable& types_;
  bool stalled_ = false;
  bool paused_ = false;
  Digest history_;
  std::array<bool, kMostShapes> shape_known_{};
  std::array<Shape, kMostShapes> shapes_;
};

// A quicker Grid::obstacle_at(), for many points that are mostly air in one chunk. Any other use of
// the grid may close that chunk, so find it again afterwards.
class Vicinity {
 public:
  Vicinity(Grid& grid, const Int3& corner) : grid_(grid), corner_(corner) { find_chunk(); }

  [[gnu::always_inline]] bool is_clear(const Int3& local) {
    if (static_cast<unsigned>(local.x | local.y | local.z) < side_) [[likely]] {
      const auto [x, y, z] = local >> kPositionFractionBits;
      if (cells_[ChunkData::index(x, y, z)] == kAir) [[likely]]
        return true;
    }
    return look_beyond(local.x, local.y, local.z);
  }
  void find_chunk() {
    const OpenChunk& chunk = grid_.chunk_holding(corner_);
    cells_ = chunk.data->cells.data();
    side_ = chunk.has_shapes ? 0 : kChunkSide * kUnit;
  }

 private:
  // Each is slower than the one before, and can tell more.
  bool look_beyond(int x, int y, int z);
  bool look_closely(int x, int y, int z);

  Grid& grid_;
  const Int3& corner_;
  const Block* cells_ = nullptr;
  unsigned side_ = 0;  // of the space in which an empty cell is clear
};

}  // namespace engine
