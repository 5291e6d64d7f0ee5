#include "host/volume/legend.hpp"

#include <algorithm>

#include "host/volume/colours.hpp"
#include "host/volume/refusal.hpp"

namespace volume {

using engine::kFirstOwnDesign;
using engine::kFirstOwnType;

void Legend::forget_world() {
  settings = engine::WorldSettings::empty_space();
  start.reset();
  from_world = false;
  other_records.clear();
}

// The last number is Design::kInherit.
int Legend::free_types() const {
  return Design::kInherit - kFirstOwnType - static_cast<int>(types_.size());
}

Block Legend::add_type(const BlockType& type, std::string_view name) {
  for (auto [same, end] = by_name_.equal_range(name); same != end; ++same) {
    if (types_[same->second - kFirstOwnType] == type) return same->second;
  }
  if (free_types() > 0) return append_type(type, name);
  const auto difference = [&](const BlockType& other) {
    const bool kin = other.substance == type.substance && other.emissive == type.emissive;
    return colour_distance(other.top, type.top) + (kin ? 0 : 1e9);
  };
  return kFirstOwnType + (std::ranges::min_element(types_, {}, difference) - types_.begin());
}

Block Legend::append_type(const BlockType& type, std::string_view name) {
  if (free_types() == 0) refuse("it has more than {} block types", types_.size());
  const Block block = kFirstOwnType + types_.size();
  types_.push_back(type);
  by_name_.emplace(names_.emplace_back(name), block);
  return block;
}

std::optional<Block> Legend::type_named(std::string_view name) const {
  const auto [first, end] = by_name_.equal_range(name);
  return first != end ? std::prev(end)->second : engine::built_in_named(name);
}

std::string_view Legend::name_of(Block block) const {
  const unsigned own = engine::type_of(block) - kFirstOwnType;
  return own < names_.size() ? names_[own] : engine::built_in_name(engine::type_of(block));
}

std::uint8_t Legend::add_design(const Design& design) {
  const auto same = std::ranges::find(designs_, design);
  if (same == designs_.end()) return append_design(design);
  return kFirstOwnDesign + (same - designs_.begin());
}

std::uint8_t Legend::append_design(const Design& design) {
  if (kFirstOwnDesign + designs_.size() == engine::kMostDesigns) {
    refuse("a world holds at most {} designs of its own", designs_.size());
  }
  designs_.push_back(design);
  return kFirstOwnDesign + designs_.size() - 1;
}

int Legend::add_attribute(const Attribute& attribute) {
  constexpr std::size_t kMostOwn = 256;  // a record's key has a byte for the number
  if (const std::optional<int> known = attribute_named(attribute.name)) return *known;
  if (attribute.name.empty() || attribute.name.size() > engine::storage::Name::kLongest) {
    refuse("an attribute's name has 1 to {} bytes", engine::storage::Name::kLongest);
  }
  if (!attribute.type.valid()) refuse("the attribute '{}' has no valid type", attribute.name);
  if (attributes.size() == kFirstOwnAttribute + kMostOwn) {
    refuse("a world holds at most {} attributes of its own", kMostOwn);
  }
  attributes.push_back(attribute);
  return static_cast<int>(attributes.size()) - 1;
}

std::optional<int> Legend::attribute_named(std::string_view name) const {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  if (found == attributes.end() || name.empty()) return std::nullopt;
  return found - attributes.begin();
}

}  // namespace volume
