#include "engine/content/world_settings.hpp"

#include <algorithm>

#include "engine/content/terrain_limits.hpp"

namespace engine {
namespace {

bool within_limits(const TerrainSettings& terrain) {
  bool valid = terrain.mode <= TerrainMode::kBoth &&
               terrain.least_tree_height <= terrain.greatest_tree_height &&
               terrain.least_tree_width <= terrain.greatest_tree_width;
  for_each_limit(terrain, [&valid](const Limit& limit, int value) {
    valid = valid && value >= limit.least && value <= limit.greatest;
  });
  return valid;
}

}  // namespace

[[gnu::cold]] bool can_generate(const WorldSettings& settings) {
  return settings.generator >= 1 && settings.generator <= kGeneratorVersion &&
         settings.size <= kGreatestWorldSize && settings.near_radius >= kLeastView &&
         settings.near_radius <= kGreatestNearView && settings.far_radius >= kGreatestNearView &&
         settings.block_millimetres >= kLeastBlockMillimetres &&
         settings.block_millimetres <= kGreatestBlockMillimetres &&
         std::ranges::all_of(settings.dimensions, within_limits);
}

}  // namespace engine
