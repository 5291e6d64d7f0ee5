// The name and the range of each number in TerrainSettings, for those who read and check them.
#pragma once

#include <string_view>

#include "engine/content/world_settings.hpp"

namespace engine {

inline constexpr int kTallestTree = 28;
inline constexpr int kWidestTree = 17;
inline constexpr int kMostOctaves = 6;
inline constexpr std::uint32_t kGreatestWorldSize = 1U << 31;

struct Limit {
  std::string_view group;  // empty for a key at the top
  std::string_view key;
  int least;
  int greatest;
};

// Calls `visit(limit, member)` for each.
constexpr void for_each_limit(auto& terrain, auto visit) {
  visit(Limit{"", "water_level", -128, 256}, terrain.water_level);
  visit(Limit{"hills", "scale", 16, 30'000}, terrain.hill_scale);
  visit(Limit{"hills", "height", 0, 100}, terrain.hill_height);
  visit(Limit{"hills", "octaves", 0, kMostOctaves}, terrain.hill_octaves);
  visit(Limit{"mountains", "scale", 16, 30'000}, terrain.mountain_scale);
  visit(Limit{"mountains", "height", 0, 250}, terrain.mountain_height);
  visit(Limit{"mountains", "octaves", 0, kMostOctaves}, terrain.mountain_octaves);
  visit(Limit{"biomes", "scale", 16, 30'000}, terrain.biome_scale);
  visit(Limit{"caves", "scale", 32, 1000}, terrain.cave_scale);
  visit(Limit{"caves", "width", 0, 250}, terrain.cave_width);
  visit(Limit{"caves", "octaves", 1, 3}, terrain.cave_octaves);
  visit(Limit{"overhangs", "scale", 16, 1000}, terrain.overhang_scale);
  visit(Limit{"overhangs", "depth", 0, 32}, terrain.overhang_depth);
  visit(Limit{"islands", "scale", 64, 2000}, terrain.island_scale);
  visit(Limit{"islands", "octaves", 1, 4}, terrain.island_octaves);
  visit(Limit{"trees", "density", 0, 1000}, terrain.tree_density);
  visit(Limit{"trees", "min_height", 4, kTallestTree}, terrain.least_tree_height);
  visit(Limit{"trees", "max_height", 4, kTallestTree}, terrain.greatest_tree_height);
  visit(Limit{"trees", "min_width", 3, kWidestTree}, terrain.least_tree_width);
  visit(Limit{"trees", "max_width", 3, kWidestTree}, terrain.greatest_tree_width);
  visit(Limit{"flowers", "density", 0, 6400}, terrain.flower_density);
}

}  // namespace engine
