#include "host/volume/formats/minecraft/block_states.hpp"

#include "engine/content/machines.hpp"
#include "host/config/setting.hpp"
#include "host/volume/formats/minecraft/poses.hpp"

namespace volume::minecraft {
namespace {

struct Parts {
  std::string name;
  std::string properties;  // with a comma after the last
};

Parts parts_of(std::string_view state) {
  std::string text = host::lower_case(state);
  if (text.starts_with("minecraft:")) text.erase(0, text.find(':') + 1);
  const std::size_t bracket = std::min(text.find('['), text.size());
  std::string properties = text.substr(std::min(bracket + 1, text.size())) + ',';
  std::erase_if(properties, [](char letter) { return letter == ' ' || letter == ']'; });
  return {text.substr(0, bracket), properties};
}

}  // namespace

BlockStates::BlockStates(Job& job) : job_(job), table_(job) {
  if (!job.legend.from_world) job.legend.settings.block_millimetres = kBlockMillimetres;
}

void BlockStates::set_version(std::int64_t data_version) {
  version_ = static_cast<int>(std::clamp<std::int64_t>(data_version, 0, INT32_MAX));
}

// Only the block that a type is named after may be the usual state of its cells, and it must be one
// that stays as it is.
Imported BlockStates::noted(const Cell& cell, const StateText& state, int version) {
  if (!cell.solid()) return {};
  Legend& legend = job_.legend;
  const bool is_stream = !state["level"].empty() && state["level"] != "0";
  const bool changes = cell.custom.loose || engine::is_built_in_machine(cell.custom.design);
  const bool usual = state.name == legend.name_of(cell.block()) && !is_stream && !changes;
  return {cell,
          legend.origins.add({state.text(), static_cast<std::uint32_t>(version), cell, usual})};
}

Imported BlockStates::of_text(std::string_view state) {
  auto [name, properties] = parts_of(state);
  if (version_ < kFirstFlattenedVersion) {
    const Properties old{properties};
    std::string_view variant;
    for (const char* key : {"type", "color", "variant"}) {
      if (!old[key].empty()) variant = old[key];
    }
    const Parts renamed = parts_of(table_.flattened_name(name, variant));
    name = renamed.name;
    if (variant.starts_with("lines_")) properties += std::string("axis=") + variant.back() + ",";
    properties = renamed.properties + std::string(kUnjoined) + properties;
  }
  const Cell cell =
      posed(table_.look_of(name), {properties + table_.defaults_of(name)}, job_.legend);
  return noted(cell, StateText(name + '[' + properties), version_);
}

Imported BlockStates::of_entry(const Tag& entry) {
  if (entry.type() == Tag::kString) return of_text(entry.text());
  // In a list of mixed types, a string is wrapped in a compound with one nameless member.
  if (const Tag wrapped = entry[""]) return of_text(wrapped.text());
  const bool lower_case = !entry["Name"] && entry["id"];
  std::string state(entry[lower_case ? "id" : "Name"].text());
  state += '[';
  const Tag properties = entry["Properties"] ? entry["Properties"] : entry["properties"];
  properties.for_each_member([&](const Tag& property) {
    const std::string_view key = property.name();
    if (property.type() == Tag::kString) state += fmt::format("{}={},", key, property.text());
    if (property.type() == Tag::kInt) state += fmt::format("{}={},", key, property.integer());
    if (property.type() == Tag::kByte) state += fmt::format("{}={},", key, property.integer() != 0);
  });
  return of_text(state);
}

std::vector<Imported> BlockStates::of_palette(const Tag& palette) {
  std::vector<Imported> cells;
  std::string bytes;
  palette.for_each_item([&](const Tag& entry) {
    if (cells.size() == limit::kPalette) refuse("a palette has over {} entries", limit::kPalette);
    bytes = as_text(entry.payload());
    auto known = entries_.find(bytes);
    if (known == entries_.end()) known = entries_.emplace(bytes, of_entry(entry)).first;
    cells.push_back(known->second);
  });
  return cells;
}

Imported BlockStates::legacy(unsigned id, unsigned data) {
  const std::string by_id = table_.legacy_name(id, data);
  const auto [name, properties] = parts_of(by_id);
  const Look look = table_.look_of(name);
  const Cell cell = posed(
      look, {properties + std::string(kUnjoined) + legacy_properties(look, id, data)}, job_.legend);
  const bool has_no_name = by_id.find(' ') != std::string::npos;
  return has_no_name ? Imported{cell} : noted(cell, numbered_state(id, data, by_id), kOwnVersion);
}

}  // namespace volume::minecraft
