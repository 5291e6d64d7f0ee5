#include "host/volume/formats/minecraft/block_table.hpp"

#include <array>
#include <bit>
#include <charconv>

#include "host/config/setting.hpp"
#include "host/volume/file.hpp"
#include "sim/embed.hpp"

EMBED_FILE(minecraft_blocks)

namespace volume::minecraft {
namespace {

constexpr std::string_view kFallback = "unknown";
// In the order of their old numbers.
constexpr std::array<std::string_view, 16> kDyes{
    "white",      "orange", "magenta", "light_blue", "yellow", "lime",  "pink", "gray",
    "light_gray", "cyan",   "purple",  "blue",       "brown",  "green", "red",  "black"};

}  // namespace

LookTable::LookTable(Job& job) : job_(job), looks_(job) {
  static const toml::table kBuiltIn = host::parse_toml(as_text(minecraft_blocks()), "blocks.toml");
  read({"", "", &kBuiltIn});
  if (job.options.blocks.empty()) return;
  const toml::table own = host::parse_toml(std::filesystem::path(job.options.blocks));
  read({"", "", &own});
}

void LookTable::read(const host::Setting& file) {
  looks_.read_definitions(file);
  Table& table = *tables_.emplace(tables_.begin());
  for (const host::Setting& section : file.members()) {
    if (section.key == "minecraft") {
      read_looks(section, table);
    } else if (section.key == "legacy") {
      read_legacy(section);
    } else if (section.key == "defaults" || section.key == "flattened") {
      for (const host::Setting& entry : section.members()) {
        if (words_of(entry.text()).empty()) entry.must("be some text");
        for (const std::string_view name : words_of(entry.key)) {
          if (section.key == "defaults") defaults_.emplace(defaults_.begin(), name, entry.text());
          if (section.key == "flattened") flattened_[std::string(name)] = entry.text();
        }
      }
    } else if (section.key != "blocks" && section.key != "designs") {
      section.is_unknown("minecraft, defaults, legacy, flattened, blocks, designs");
    }
  }
}

void LookTable::read_legacy(const host::Setting& section) {
  for (const host::Setting& entry : section.members()) {
    unsigned id = 0;
    const char* const end = entry.key.data() + entry.key.size();
    if (std::from_chars(entry.key.data(), end, id).ptr != end) entry.must("be a block's number");
    const std::vector<std::string_view> names = words_of(entry.text());
    if (names.empty()) entry.must("name a block, or one for each data value");
    legacy_[id].assign(names.begin(), names.end());
  }
}

void LookTable::read_looks(const host::Setting& section, Table& table) {
  for (const host::Setting& entry : section.members()) {
    const Look look = looks_.parse(entry);
    const std::string names = host::lower_case(entry.key);
    for (std::string_view name : words_of(names)) {
      if (name.starts_with("minecraft:")) name.remove_prefix(name.find(':') + 1);
      if (const std::size_t star = name.find('*'); star != std::string_view::npos) {
        table.patterns.push_back({std::string(name.substr(0, star)),
                                  std::string(name.substr(star + 1)), std::string(entry.text())});
      } else {
        table.names.emplace(name, look).first->second.name = name;
      }
    }
  }
  std::ranges::stable_sort(table.patterns, std::greater(), [](const Pattern& pattern) {
    return pattern.prefix.size() + pattern.suffix.size();
  });
}

std::optional<Look> LookTable::find(std::string_view name, int depth) const {
  constexpr int kDeepest = 3;  // as in waxed, cut, slab
  for (const Table& table : tables_) {
    if (const auto named = table.names.find(name); named != table.names.end()) return named->second;
    if (depth > kDeepest) continue;
    for (const Pattern& pattern : table.patterns) {
      if (std::optional<Look> look = find(pattern, name, depth)) return look;
    }
  }
  return std::nullopt;
}

// A look that begins with * is that of the block which the pattern's star stands for.
std::optional<Look> LookTable::find(const Pattern& pattern, std::string_view name,
                                    int depth) const {
  const std::size_t ends = pattern.prefix.size() + pattern.suffix.size();
  if (name.size() <= ends || !name.starts_with(pattern.prefix) || !name.ends_with(pattern.suffix)) {
    return std::nullopt;
  }
  std::optional<Look> look;
  if (!pattern.look.starts_with('*')) look.emplace().name = name;
  const std::string stem(name.substr(pattern.prefix.size(), name.size() - ends));
  for (const char* ending : {"_planks", "", "s", "_block"}) {
    if (!look) look = find(stem + ending, depth + 1);
  }
  if (look) looks_.change(*look, pattern.look);
  return look;
}

Look LookTable::look_of(std::string_view name) {
  if (std::optional<Look> look = find(name, 0)) return *look;
  job_.unknown_blocks.insert(printable(name));
  // A mod's stairs are still stairs.
  const std::string_view ending = name.substr(std::min(name.rfind('_'), name.size()));
  const std::optional<Look> shaped = find(std::string(kFallback).append(ending), 0);
  return shaped && !shaped->is_cube() ? *shaped : find(kFallback, 0).value_or(Look{});
}

std::string LookTable::defaults_of(std::string_view name) const {
  std::string properties;
  for (const auto& [key, values] : defaults_) {
    if (key.starts_with('*') ? name.ends_with(std::string_view(key).substr(1)) : name == key) {
      properties += values + ',';
    }
  }
  return properties;
}

std::string LookTable::flattened_name(const std::string& name, std::string_view variant) const {
  const auto known = flattened_.find(name);
  if (known == flattened_.end()) return name;
  const std::vector<std::string_view> words = words_of(known->second);
  if (variant.empty()) variant = words.back();
  std::string modern(words.front());
  if (modern.starts_with('*')) modern.replace(0, 1, variant == "silver" ? "light_gray" : variant);
  return modern;
}

std::string LookTable::legacy_name(unsigned id, unsigned data) const {
  const auto known = legacy_.find(id);
  if (known == legacy_.end()) return fmt::format("id {}", id);
  const std::vector<std::string>& names = known->second;
  const std::size_t variant = data & (std::bit_ceil(names.size()) - 1);
  std::string name = names[variant < names.size() ? variant : 0];
  if (name.starts_with('*')) name.replace(0, 1, kDyes.at(data));
  return name;
}

}  // namespace volume::minecraft
