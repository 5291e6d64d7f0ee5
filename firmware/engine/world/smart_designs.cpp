#include "engine/world/smart_designs.hpp"

#include <algorithm>

namespace engine {
namespace {

std::optional<Block> glowing_twin(World& world, Block block) {
  const BlockTable& types = world.catalogue().types;
  if (block == kAir || types[block].emissive) return block;
  BlockType twin = types[block];
  twin.emissive = true;
  for (int own = kFirstOwnType; own < types.size(); ++own) {
    if (types[own] == twin) return own;
  }
  return world.add(twin);
}

std::optional<std::uint8_t> find_or_add(World& world, const Design& design) {
  const std::span<const Design> own = world.catalogue().types.own_designs();
  const auto same = std::ranges::find(own, design);
  if (same == own.end()) return world.add(design);
  return kFirstOwnDesign + (same - own.begin());
}

}  // namespace

[[gnu::cold]] std::optional<std::uint8_t> add_smart_design(World& world,
                                                           const SmartRecipe& recipe) {
  Design design{recipe.on.cells};
  for (Block& cell : design.cells) {
    const Block plain = cell;
    const std::optional<Block> shown = recipe.gives_light ? glowing_twin(world, plain) : plain;
    if (!shown) return std::nullopt;
    if (*shown != plain) std::ranges::replace(design.cells, plain, *shown);
  }
  const std::optional<std::uint8_t> when_on = find_or_add(world, design);
  if (!when_on) return std::nullopt;
  design = {recipe.off.cells, {recipe.trigger, recipe.gives_signal, *when_on}};
  return find_or_add(world, design);
}

}  // namespace engine
