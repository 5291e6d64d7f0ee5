// The world's cells as physics sees them: always at hand. Whatever needs a chunk that is not open
// waits for it, so streaming can change when a tick ends but never what it does.
#pragma once

#include <array>
#include <cstdint>

#include "engine/physics/digest.hpp"
#include "engine/world/world.hpp"

namespace engine {

// What the program does while a tick waits. The world may be drawn and saved meanwhile, so whenever
// a Grid is used, each block must be either in its cell or a body.
class Waiter {
 public:
  // Gives the world a step, and follow()s it now and then.
  virtual void wait() = 0;

 protected:
  ~Waiter() = default;
};

class Grid {
 public:
  Grid(World& world, Waiter& waiter)
      : world_(world), types_(world.catalogue().types), waiter_(waiter) {
    hints_.fill(&kClosed);
  }

  const BlockTable& types() const { return types_; }
  // For another world, whose designs have other shapes.
  void forget_shapes() { shape_known_ = {}; }

  // Nature's are told at once.
  bool is_solid(Block block) const {
    return (block < kNaturalTypes ? kind_of(block) : types_.kind_of(block)) == Kind::kSolid;
  }
  Contents at(const Int3& cell);
  // The solid cube there, or the block of the custom one. Air if there is neither.
  Block matter(const Int3& cell);
  bool is_water(const Int3& cell) { return types_.kind_of(cube(cell)) == Kind::kWater; }
  Block cube(const Int3& cell) { return chunk_holding(cell).data->cells[index_of(cell)]; }
  // False if the world refuses.
  bool put(const Int3& cell, const Contents& contents);
  // Whether there is no terrain, and no block within a chunk's length of the cell.
  bool is_deserted(const Int3& cell);
  // Whether there is no terrain under the cell, and no block for a thousand down.
  bool is_over_void(const Int3& cell);
  // Has a cell's chunk opened before it is needed.
  void expect(const Int3& cell);

  // These two go by the true shapes of custom blocks, but for those that are passable.
  enum class Obstacle : std::uint8_t { kNone, kCube, kCustom };
  Obstacle obstacle_at(const Position& point);
  bool obstructs(const Int3& corner, const Bounds& bounds);

  // Of all that has been put since it was restarted.
  const Digest& history() const { return history_; }
  void restart_history(const Int3& origin) { history_ = Digest(origin); }

 private:
  friend class Vicinity;

  // Bit z * 8 + x of word y is set for each texel that is in the way.
  using Shape = std::array<std::uint64_t, Design::kSide>;
  static constexpr OpenChunk kClosed{};

  static int index_of(const Int3& cell) {
    const auto [x, y, z] = cell & (kChunkSide - 1);
    return ChunkData::index(x, y, z);
  }
  const OpenChunk*& hint_for(const Int3& chunk) {
    return hints_[(chunk.y & 3) << 4 | (chunk.z & 3) << 2 | (chunk.x & 3)];
  }
  static bool is_chunk(const OpenChunk& open, const Int3& chunk) {
    return open.address == ChunkAddress{0, chunk} && open.open;
  }
  // Good until the next wait.
  const OpenChunk& chunk_holding(const Int3& cell) {
    const Int3 chunk = cell >> kChunkBits;
    const OpenChunk& hinted = *hint_for(chunk);
    return is_chunk(hinted, chunk) ? hinted : wait_for(chunk);
  }
  const OpenChunk& wait_for(Int3 chunk);

  const Shape& shape_of(std::uint8_t design);
  bool has_texel(const Custom& custom, Int3 first, Int3 last);

  World& world_;
  const BlockTable& types_;
  Waiter& waiter_;
  Digest history_;
  std::array<const OpenChunk*, 64> hints_;  // where each chunk was last found
  std::array<bool, kMostDesigns> shape_known_{};
  std::array<Shape, kMostDesigns> shapes_;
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
