// The small API's world, in the form that the raycaster reads. All of it is in the finest ring.
#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "engine/render/window.hpp"
#include "voxel/voxel.hpp"

namespace voxel {

class Stage {
 public:
  // It is made on first use, and takes its memory from the heap for good.
  static Stage& get();

  // Only while the raycaster is idle.
  void set(Cell cell, Block block);
  Block at(Cell cell) const;
  engine::Window& window() { return window_; }
  // The addresses of two pictures.
  std::array<std::uint32_t, 2>& pictures() { return pictures_; }

  // As a Loader's, for engine::describe_view().
  static int view() { return 384; }  // past the farthest corner
  static int last_ring() { return 0; }
  static bool has_terrain() { return false; }
  int top() const { return top_; }

 private:
  static constexpr int kSide = (kHighest.x + 1 - kLowest.x) / engine::kChunkSide;
  static constexpr int kLayers = (kHighest.y + 1 - kLowest.y) / engine::kChunkSide;
  static_assert(kSide < engine::Window::kSide && kLayers < engine::Window::kLayers,
                "a ring wraps, so rays must meet absent chunks at its edges");
  // The window cannot be read back, so this has the blocks of each chunk that has been built in.
  using Blocks = std::array<std::uint8_t, engine::kChunkArea * engine::kChunkSide>;

  explicit Stage(engine::Arena arena);
  static bool contains(Cell cell);
  static int chunk_of(Cell cell);

  std::array<std::uint32_t, 2> pictures_;
  engine::Window window_;
  std::array<std::unique_ptr<Blocks>, kSide * kLayers * kSide> chunks_;
  int top_ = kLowest.y;
};

}  // namespace voxel
