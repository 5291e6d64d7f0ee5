// What a tree is made of. Nothing that a player has placed, or that has fallen, counts.
#pragma once

#include "engine/content/block_table.hpp"

namespace engine {

inline bool is_wood(Block block, const BlockTable& types) {
  if (block < kNaturalTypes) return is_trunk(block);
  return (block & kBuilt) == 0 && types.is_mostly(block, Material::kBark);
}

inline bool is_leaf(Block block, const BlockTable& types) {
  if (block < kNaturalTypes) return is_foliage(block);
  return (block & kBuilt) == 0 && types.is_mostly(block, Material::kLeaves);
}

}  // namespace engine
