// A window of its own that holds one design, with a block for each of its cells. Any raycaster can
// draw that from any side, and the world's window stays as it is meanwhile.
#pragma once

#include <cstddef>
#include <span>

#include "engine/base/camera.hpp"
#include "engine/render/window.hpp"

namespace engine {

// A spare block type, whose colours are free to change: for a mix that is not yet saved.
inline constexpr Block kDraftType = kDistantGrass.first - 1;
static_assert(kDraftType >= kFlowedLava.end());

class DesignPreview {
  static constexpr int kRegions = 128;

 public:
  // What it takes from the arena.
  static constexpr std::size_t kBytes =
      (kRegions + 2 + kChildren) * sizeof(Node) + ChunkData::kCells * sizeof(Block);

  explicit DesignPreview(Arena& arena);

  // Between frames. The design stands in a rim, whose -z side is marked. `draft` is what a cell of
  // kDraftType is to a ray.
  void show(const Design& design, const BlockTable& types, Substance draft);
  // Looks at the design along these angles, with it in the right half of the picture.
  static Camera camera(Angle yaw, Angle pitch);

  // As a Window's and a Loader's. The colours are those of the world.
  Window::Tables tables(Window::Tables world) const;
  static int view() { return 96; }
  static int last_ring() { return 0; }
  static bool has_terrain() { return false; }
  static int top() { return kChunkSide; }

 private:
  void set(const Int3& cell, Block block, Kind kind);

  Arena arena_;
  std::span<Node> regions_;
  std::span<Node> chunk_;
  std::span<Node> bricks_;
  std::span<std::uint32_t> descriptor_;
  std::span<Block> materials_;
};

}  // namespace engine
