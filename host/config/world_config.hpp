// A new world's settings file: docs/reference/world-settings.md. Every failure is a
// std::runtime_error("PATH:LINE: why").
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/content/breeds.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"

namespace host {

// A table under `creatures`.
struct BreedRecipe {
  std::string name;
  std::filesystem::path model;  // from the folder of the settings file
  engine::Biome biome = engine::Biome::kMeadow;
  double metres = 1;  // along the model's longest side

  friend bool operator==(const BreedRecipe&, const BreedRecipe&) = default;
};

struct WorldConfig {
  engine::WorldSettings settings = engine::WorldSettings::for_new_world();
  std::vector<BreedRecipe> breeds = {};                      // from engine::kFirstOwnBreed on
  std::vector<engine::storage::NamedBlockType> block_types;  // from engine::kFirstOwnType on

  friend bool operator==(const WorldConfig&, const WorldConfig&) = default;
};

WorldConfig read_world_config(const std::filesystem::path& path);
// For text that is already in memory. Messages call it `name`.
WorldConfig parse_world_config(std::string_view text, std::string_view name);

}  // namespace host
