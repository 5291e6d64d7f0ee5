#include "host/config/world_config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "engine/content/terrain_limits.hpp"
#include "host/config/setting.hpp"

namespace host {
namespace {

using engine::TerrainSettings;

engine::TerrainMode read_mode(const Setting& setting) {
  const auto* mode = std::ranges::find(engine::kTerrainModeNames, setting.word());
  if (mode == engine::kTerrainModeNames.end()) setting.must(R"(be "2d", "3d", "both" or "none")");
  return static_cast<engine::TerrainMode>(mode - engine::kTerrainModeNames.begin());
}

std::uint16_t read_block_size(const Setting& setting) {
  const double millimetres = std::round(1000 * setting.real());
  if (!(millimetres >= engine::kLeastBlockMillimetres &&
        millimetres <= engine::kGreatestBlockMillimetres)) {
    setting.must(fmt::format("be from {} to {} metres", engine::kLeastBlockMillimetres / 1000.0,
                             engine::kGreatestBlockMillimetres / 1000.0));
  }
  return static_cast<std::uint16_t>(millimetres);
}

void check_trees(const Setting& trees, const TerrainSettings& terrain) {
  const auto check = [&](std::string_view measure, int least, int greatest) {
    for (const Setting& setting : trees.members()) {
      if (least <= greatest || !setting.key.ends_with(measure)) continue;
      refuse(setting.node->source(),
             fmt::format("{0}.min_{1} is {2}, which is more than max_{1}, {3}", trees.name, measure,
                         least, greatest));
    }
  };
  check("height", terrain.least_tree_height, terrain.greatest_tree_height);
  check("width", terrain.least_tree_width, terrain.greatest_tree_width);
}

// One key of a terrain, which may be a table. `choices` are the other keys allowed beside it.
void read_terrain(const Setting& setting, std::string_view group, std::string choices,
                  TerrainSettings& terrain) {
  if (group.empty() && setting.key == "mode") {
    terrain.mode = read_mode(setting);
    return;
  }
  bool is_number = false, is_group = false;
  engine::for_each_limit(terrain, [&]<typename T>(const engine::Limit& limit, T& member) {
    if (limit.group == group) {
      add_choice(choices, limit.key);
      if (limit.key != setting.key) return;
      member = static_cast<T>(setting.number(limit.least, limit.greatest));
      is_number = true;
    } else if (group.empty()) {
      add_choice(choices, limit.group);
      is_group = is_group || limit.group == setting.key;
    }
  });
  if (is_number) return;
  if (!is_group) setting.is_unknown(choices);
  for (const Setting& member : setting.members()) read_terrain(member, setting.key, "", terrain);
  if (setting.key == "trees") check_trees(setting, terrain);
}

// Each starts from the settings of dimension 0.
void read_dimensions(const Setting& dimensions, engine::WorldSettings& world) {
  static_assert(engine::WorldSettings::kDimensions == 4);
  for (const Setting& dimension : dimensions.members()) {
    if (dimension.key != "1" && dimension.key != "2" && dimension.key != "3") {
      dimension.is_unknown("1, 2, 3");
    }
    for (const Setting& setting : dimension.members()) {
      read_terrain(setting, "", "mode", world.dimensions.at(dimension.key[0] - '0'));
    }
  }
}

BreedRecipe read_breed(const Setting& breed) {
  constexpr double kSmallest = 0.25, kLargest = 3;
  if (breed.key.empty() || breed.key.size() > sizeof(engine::Breed::Name)) {
    breed.must(fmt::format("have a name of 1 to {} bytes", sizeof(engine::Breed::Name)));
  }
  BreedRecipe recipe{std::string(breed.key), {}};
  for (const Setting& setting : breed.members()) {
    if (setting.key == "model") {
      recipe.model = setting.text();
    } else if (setting.key == "biome") {
      const auto names = std::span(engine::kBiomeNames).first<engine::kBuiltInBreeds>();
      const auto found = std::ranges::find(names, setting.word());
      if (found == names.end())
        setting.must(R"(be "meadow", "forest", "lake", "desert" or "snow")");
      recipe.biome = static_cast<engine::Biome>(found - names.begin());
    } else if (setting.key == "size") {
      recipe.metres = setting.real();
      if (!(recipe.metres >= kSmallest && recipe.metres <= kLargest)) {
        setting.must(fmt::format("be from {} to {} metres", kSmallest, kLargest));
      }
    } else {
      setting.is_unknown("model, biome, size");
    }
  }
  if (recipe.model.empty()) breed.must(R"(have a model, such as model = "pig.vox")");
  return recipe;
}

void read_creatures(const Setting& creatures, WorldConfig& config) {
  for (const Setting& setting : creatures.members()) {
    if (setting.key == "density") {
      config.settings.creature_density = setting.number(0, engine::kGreatestCreatureDensity);
    } else if (!setting.node->is_table()) {
      setting.is_unknown("density, or a table for a kind of your own");
    } else if (config.breeds.size() == engine::kMostOwnBreeds) {
      setting.must(
          fmt::format("go: a world has room for {} kinds of its own", engine::kMostOwnBreeds));
    } else {
      config.breeds.push_back(read_breed(setting));
    }
  }
}

WorldConfig read_config(const toml::table& file) {
  WorldConfig config;
  engine::WorldSettings& world = config.settings;
  TerrainSettings terrain;
  std::optional<Setting> dimensions;
  for (const Setting& setting : Setting{"", "", &file}.members()) {
    if (setting.key == "seed") {
      world.seed = setting.number(0, UINT32_MAX);
    } else if (setting.key == "size") {
      world.size = setting.word() == "endless"
                       ? 0
                       : setting.number(1, engine::kGreatestWorldSize, R"(, or "endless")");
    } else if (setting.key == "load_radius") {
      world.set_load_radius(setting.number(engine::kLeastView, engine::kGreatestView));
    } else if (setting.key == "block_size") {
      world.block_millimetres = read_block_size(setting);
    } else if (setting.key == "blocks") {
      config.block_types = read_block_types(setting);
    } else if (setting.key == "creatures") {
      read_creatures(setting, config);
    } else if (setting.key == "dimension") {
      dimensions = setting;
    } else {
      read_terrain(setting, "",
                   "seed, size, load_radius, block_size, blocks, creatures, dimension, mode",
                   terrain);
    }
  }
  world.dimensions.fill(terrain);
  if (dimensions) read_dimensions(*dimensions, world);
  return config;
}

}  // namespace

WorldConfig read_world_config(const std::filesystem::path& path) {
  return read_config(parse_toml(path));
}

WorldConfig parse_world_config(std::string_view text, std::string_view name) {
  return read_config(parse_toml(text, name));
}

}  // namespace host
