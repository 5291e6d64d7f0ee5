#include "host/config/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "engine/content/blocks.hpp"

namespace host {
namespace {

using engine::storage::NamedBlockType;

engine::BlockType read_mix(const Setting& setting) {
  std::string materials;
  for (int i = 0; i < engine::kMaterials; ++i) {
    add_choice(materials, engine::info_of(static_cast<engine::Material>(i)).name);
  }
  std::array<engine::Share, 4> mix{};
  const std::vector<Setting> shares = setting.members();
  if (shares.empty() || shares.size() > mix.size()) setting.must("name from 1 to 4 materials");
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const auto material = engine::material_named(lower_case(shares[i].key));
    if (!material) shares[i].is_unknown(materials);
    mix.at(i) = {*material, static_cast<std::uint8_t>(shares[i].number(1, UINT8_MAX))};
  }
  return engine::blend(mix);
}

std::uint32_t read_colour(const Setting& setting) {
  const std::optional<std::uint32_t> rgb = parse_colour(setting.text());
  if (!rgb) setting.must(R"(be written like "#3c9c3c")");
  return *rgb;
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

}  // namespace

void Setting::must(std::string_view rule) const {
  refuse(node->source(), fmt::format("'{}' must {}", name, rule));
}

void Setting::is_unknown(std::string_view choices) const {
  refuse(node->source(), fmt::format("unknown key '{}'; expected one of: {}", name, choices));
}

std::int64_t Setting::number(std::int64_t least, std::int64_t greatest,
                             std::string_view or_else) const {
  const double value = real();
  if (value != std::floor(value) || value < static_cast<double>(least) ||
      value > static_cast<double>(greatest)) {
    const bool quoted =
        !text().empty() && text().find_first_not_of("-0123456789") == std::string_view::npos;
    must(fmt::format("be a whole number from {} to {}{}", least, greatest,
                     quoted ? ", without quotes" : or_else));
  }
  return static_cast<std::int64_t>(value);
}

double Setting::real() const { return node->is_number() ? node->value_or(NAN + 0.0) : NAN; }

std::string Setting::word() const { return lower_case(text()); }

std::string_view Setting::text() const { return node->value_or(std::string_view{}); }

std::vector<Setting> Setting::members() const {
  if (!node->is_table()) must("be a table");
  std::vector<Setting> all;
  for (const auto& [member, value] : *node->as_table()) {
    all.push_back(
        {member.str(), fmt::format("{}{}{}", name, name.empty() ? "" : ".", member.str()), &value});
  }
  std::ranges::stable_sort(all, [](const Setting& a, const Setting& b) {
    return a.node->source().begin < b.node->source().begin;
  });
  return all;
}

std::vector<Setting> Setting::items() const {
  if (!node->is_array()) must("be a list");
  std::vector<Setting> all;
  for (const toml::node& item : *node->as_array()) all.push_back({key, name, &item});
  return all;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
  return lower;
}

std::optional<std::uint32_t> parse_colour(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 7 && text.size() != 4)) return std::nullopt;
  std::uint32_t rgb = 0;
  const char* const end = text.data() + text.size();
  if (std::from_chars(&text[1], end, rgb, 16).ptr != end) return std::nullopt;
  return text.size() == 7 ? rgb : ((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | (rgb & 0xF)) * 0x11;
}

void add_choice(std::string& choices, std::string_view choice) {
  if (!choices.ends_with(choice))
    choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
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

}  // namespace host
