// Finds the top of the highest thing in a column of blocks, be it generated, stored or just built.
#pragma once

#include <optional>

#include "engine/content/block_table.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

class SurfaceSearch {
 public:
  SurfaceSearch(int x, int z, bool has_terrain) : x_(x), z_(z), has_terrain_(has_terrain) {}

  bool is_at(int x, int z) const { return x == x_ && z == z_; }
  // In blocks. No answer while a chunk or the flash is not at hand: step the chunks, and go on.
  std::optional<int> go_on(OpenChunks& chunks, const BlockTable& types);

 private:
  bool begin(OpenChunks& chunks);

  int x_;
  int z_;
  bool has_terrain_;
  std::optional<int> natural_;  // none until it has begun
  int next_ = 0;                // the heights from this one down to the next are yet to be tried
  int lowest_ = 1;
};

}  // namespace engine
