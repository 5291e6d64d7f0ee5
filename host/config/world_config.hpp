// A new world's settings file: docs/reference/world-settings.md. Every failure is a
// std::runtime_error("PATH:LINE: why").
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"

namespace host {

struct WorldConfig {
  engine::WorldSettings settings;
  std::vector<engine::storage::NamedBlockType> block_types;  // from engine::kFirstOwnType on

  friend bool operator==(const WorldConfig&, const WorldConfig&) = default;
};

WorldConfig read_world_config(const std::filesystem::path& path);
// For text that is already in memory. Messages call it `name`.
WorldConfig parse_world_config(std::string_view text, std::string_view name);

}  // namespace host
