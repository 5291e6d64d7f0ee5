// One of Minecraft's chunks: a column of sections, in any layout from Beta 1.3 on.
#pragma once

#include "host/volume/formats/minecraft/block_states.hpp"

namespace volume::minecraft {

// The tag that has its position, status and sections.
Tag level_of(const Tag& root);
bool is_finished(const Tag& root);

// Adds its blocks to the volume, as the column of regions at (x, z).
void read_chunk(const Tag& root, int x, int z, BlockStates& states, Volume& volume);

}  // namespace volume::minecraft
