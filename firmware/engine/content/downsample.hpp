// How stored chunks look in the coarser rings: each level is made from the one below it.
#pragma once

#include <span>

#include "engine/base/vector.hpp"
#include "engine/content/block_table.hpp"

namespace engine {

// A chunk's contents: cubes at (y * 16 + z) * 16 + x, and custom blocks in order of their cells.
struct FineChunk {
  std::span<const Block, 4096> cubes;
  std::span<const Custom> customs;
};

// The block that stands for the 2 x 2 x 2 cells from 2 * `at`. One solid cell is enough to make it
// solid, so that a pole or a wall one block thick shows at every level. It is the commonest type of
// the highest layer that has any, without flags. Shallow water keeps its surface.
Block coarse_cell(const FineChunk& fine, Int3 at, const BlockTable& types);

// Overwrites the octant of `coarse` that the chunk numbered `fine_at` covers. `coarse` is the chunk
// numbered `fine_at` >> 1 of the next level, and has no custom blocks.
void downsample(const FineChunk& fine, Int3 fine_at, std::span<Block, 4096> coarse,
                const BlockTable& types);

}  // namespace engine
