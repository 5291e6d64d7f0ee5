// What a world records so that its terrain is always the same: docs/reference/world-settings.md.
//
// `fields` hands the members, all fixed-width integers, to a visitor in the order that they are
// stored in. A visitor may be called more than once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace engine {

// A change to any block that some settings generate needs a new version, and keeps the old one.
inline constexpr std::uint16_t kGeneratorVersion = 1;
inline constexpr std::uint32_t kDefaultSeed = 5;
inline constexpr std::uint16_t kLeastView = 1;
inline constexpr std::uint16_t kGreatestNearView = 800;  // without the far rings
inline constexpr std::uint16_t kGreatestView = 2000;

// The side of a block, which sets the player's size, speed and reach in blocks.
inline constexpr std::uint16_t kUsualBlockMillimetres = 500;
inline constexpr std::uint16_t kLeastBlockMillimetres = 250;
inline constexpr std::uint16_t kGreatestBlockMillimetres = 2000;

// How many animals there are, in percent of the usual.
inline constexpr std::uint16_t kUsualCreatureDensity = 100, kGreatestCreatureDensity = 1000;

enum class TerrainMode : std::uint8_t {
  kNone,  // empty space
  k2d,    // land, water and plants
  k3d,    // a sea, with rock above and below it
  kBoth,  // the land, with caves and overhangs
};
inline constexpr std::array<std::string_view, 4> kTerrainModeNames{"none", "2d", "3d", "both"};

// One dimension's terrain. Lengths are in blocks, and a scale is the pitch of the first octave.
struct TerrainSettings {
  TerrainMode mode = TerrainMode::kBoth;
  std::int16_t water_level = 32;  // lakes fill the blocks below this
  std::uint16_t hill_scale = 620;
  std::uint16_t hill_height = 36;
  std::uint8_t hill_octaves = 4;
  std::uint16_t mountain_scale = 980;
  std::uint16_t mountain_height = 140;
  std::uint8_t mountain_octaves = 4;
  std::uint16_t biome_scale = 330;
  std::uint16_t cave_scale = 120;
  std::uint8_t cave_width = 100;  // in percent of the usual
  std::uint8_t cave_octaves = 1;
  std::uint16_t overhang_scale = 40;
  std::uint8_t overhang_depth = 12;
  std::uint16_t island_scale = 200;  // these two are for the mode k3d
  std::uint8_t island_octaves = 3;
  std::uint16_t tree_density = 100;  // in percent of the usual
  std::uint16_t flower_density = 100;
  std::uint8_t least_tree_height = 10;
  std::uint8_t greatest_tree_height = 18;
  std::uint8_t least_tree_width = 5;
  std::uint8_t greatest_tree_width = 9;

  friend bool operator==(const TerrainSettings&, const TerrainSettings&) = default;
  void fields(auto&& visit) {
    visit(mode, water_level, hill_scale, hill_height, hill_octaves, mountain_scale, mountain_height,
          mountain_octaves, biome_scale, cave_scale, cave_width, cave_octaves, overhang_scale,
          overhang_depth, island_scale, island_octaves, tree_density, flower_density,
          least_tree_height, greatest_tree_height, least_tree_width, greatest_tree_width);
  }
};

struct WorldSettings {
  static constexpr int kDimensions = 4;  // with settings of their own; the rest use the first's

  std::uint16_t generator = kGeneratorVersion;
  std::uint32_t seed = kDefaultSeed;
  std::uint32_t size = 0;  // the terrain's width in blocks, round the origin; 0 is endless
  std::uint16_t near_radius = kGreatestNearView;
  std::array<TerrainSettings, kDimensions> dimensions{};
  std::uint16_t block_millimetres = kUsualBlockMillimetres;
  std::uint16_t far_radius = kGreatestView;  // counts only if the near one is at its greatest
  std::uint16_t creature_density = 0;        // so a world that says nothing of it has none

  // The greatest view, in blocks.
  constexpr int load_radius() const {
    return near_radius < kGreatestNearView ? near_radius : far_radius;
  }
  constexpr void set_load_radius(std::uint16_t blocks) {
    near_radius = std::min(blocks, kGreatestNearView);
    far_radius = blocks < kGreatestNearView ? kGreatestView : blocks;
  }

  friend bool operator==(const WorldSettings&, const WorldSettings&) = default;
  void fields(auto&& visit) {
    visit(generator, seed, size, near_radius);
    for (TerrainSettings& terrain : dimensions) terrain.fields(visit);
    visit(block_millimetres, far_radius, creature_density);
  }

  static constexpr WorldSettings for_new_world(std::uint32_t its_seed = kDefaultSeed) {
    return {.seed = its_seed, .creature_density = kUsualCreatureDensity};
  }
  // A world of nothing but what is stored in it.
  static constexpr WorldSettings empty_space() {
    WorldSettings settings;
    for (TerrainSettings& terrain : settings.dimensions) terrain.mode = TerrainMode::kNone;
    return settings;
  }
};

// Whether this generator has the settings' version, and every number is within its limits.
bool can_generate(const WorldSettings& settings);

}  // namespace engine
