#include "host/world_config.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "engine/blocks.hpp"
#include "engine/terrain_limits.hpp"
#include "host/toml.hpp"

namespace host {
namespace {

using engine::TerrainSettings;
using engine::storage::NamedBlockType;

// A key and its value.
struct Setting {
  std::string_view key;
  std::string name;  // with the tables that it is in, such as "hills.scale"
  const toml::node* node;

  [[noreturn]] void must(std::string_view rule) const {
    refuse(node->source(), fmt::format("'{}' must {}", name, rule));
  }
  [[noreturn]] void is_unknown(std::string_view choices) const {
    refuse(node->source(), fmt::format("unknown key '{}'; expected one of: {}", name, choices));
  }

  std::int64_t number(std::int64_t least, std::int64_t greatest,
                      std::string_view or_else = "") const {
    const auto* value = node->as_integer();
    if (value == nullptr || value->get() < least || value->get() > greatest) {
      must(fmt::format("be a whole number from {} to {}{}", least, greatest, or_else));
    }
    return value->get();
  }
  // Empty if it is not a string.
  std::string_view text() const { return node->value_or(std::string_view{}); }

  // In the order of the file, so that the first mistake is the one reported.
  std::vector<Setting> members() const {
    if (!node->is_table()) must("be a table");
    std::vector<Setting> all;
    for (const auto& [member, value] : *node->as_table()) {
      all.push_back({member.str(),
                     fmt::format("{}{}{}", name, name.empty() ? "" : ".", member.str()), &value});
    }
    std::ranges::stable_sort(all, [](const Setting& a, const Setting& b) {
      return a.node->source().begin < b.node->source().begin;
    });
    return all;
  }
};

void add_choice(std::string& choices, std::string_view choice) {
  if (!choices.ends_with(choice))
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
}

engine::TerrainMode read_mode(const Setting& setting) {
  constexpr std::array<std::string_view, 4> kModes{"none", "2d", "3d", "both"};
  const auto* mode = std::ranges::find(kModes, setting.text());
  if (mode == kModes.end()) setting.must(R"(be "2d", "3d", "both" or "none")");
  return static_cast<engine::TerrainMode>(mode - kModes.begin());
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

engine::BlockType read_mix(const Setting& setting) {
  std::string materials;
  for (int i = 0; i < engine::kMaterials; ++i) {
    add_choice(materials, engine::info_of(static_cast<engine::Material>(i)).name);
  }
  std::array<engine::Share, 4> mix{};
  const std::vector<Setting> shares = setting.members();
  if (shares.empty() || shares.size() > mix.size()) setting.must("name from 1 to 4 materials");
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const auto material = engine::material_named(shares[i].key);
    if (!material) shares[i].is_unknown(materials);
    mix.at(i) = {*material, static_cast<std::uint8_t>(shares[i].number(1, UINT8_MAX))};
  }
  return engine::blend(mix);
}

std::uint32_t read_colour(const Setting& setting) {
  const std::string_view text = setting.text();
  std::uint32_t rgb = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], text.data() + 7, rgb, 16).ptr != text.data() + 7) {
    setting.must(R"(be written like "#3c9c3c")");
  }
  return rgb;
}

NamedBlockType read_block_type(const Setting& block) {
  if (block.key.empty() || block.key.size() > engine::storage::Name::kLongest) {
    block.must(fmt::format("have a name of 1 to {} bytes", engine::storage::Name::kLongest));
  }
  if (engine::built_in_named(block.key)) block.must("have another name: that one is built in");
  std::optional<engine::BlockType> type;
  std::optional<std::uint32_t> colour;
  for (const Setting& setting : block.members()) {
    if (setting.key == "mix") {
      type = read_mix(setting);
    } else if (setting.key == "colour" || setting.key == "color") {
      colour = read_colour(setting);
    } else {
      setting.is_unknown("mix, colour");
    }
  }
  if (!type) block.must("have a mix, such as mix = { brick = 3, leaves = 1 }");
  if (colour) type->top = type->side = *colour;
  return {*type, block.key};
}

std::vector<NamedBlockType> read_block_types(const Setting& blocks) {
  constexpr std::size_t kMost = engine::Design::kInherit - engine::kFirstOwnType;
  std::vector<NamedBlockType> types;
  for (const Setting& block : blocks.members()) {
    if (types.size() == kMost) block.must(fmt::format("go: a world has room for {} types", kMost));
    types.push_back(read_block_type(block));
  }
  return types;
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
      world.size = setting.text() == "endless"
                       ? 0
                       : setting.number(1, engine::kGreatestWorldSize, R"(, or "endless")");
    } else if (setting.key == "load_radius") {
      world.load_radius = setting.number(engine::kLeastView, engine::kGreatestView);
    } else if (setting.key == "blocks") {
      config.block_types = read_block_types(setting);
    } else if (setting.key == "dimension") {
      dimensions = setting;
    } else {
      read_terrain(setting, "", "seed, size, load_radius, blocks, dimension, mode", terrain);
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
