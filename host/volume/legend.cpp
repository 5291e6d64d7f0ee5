#include "host/volume/legend.hpp"

#include <algorithm>

#include "host/volume/refusal.hpp"

namespace volume {

using engine::kFirstOwnDesign;
using engine::kFirstOwnType;

void Legend::forget_world() {
  const std::uint16_t block_millimetres = settings.block_millimetres;
  settings = engine::WorldSettings::empty_space();
  settings.block_millimetres = block_millimetres;
  start.reset();
  from_world = false;
  other_records.clear();
}

// The last number is Design::kInherit.
int Legend::free_types() const {
  return Design::kInherit - kFirstOwnType - static_cast<int>(types_.size());
}

std::optional<Block> Legend::find_type(const BlockType& type, std::string_view name) const {
  for (auto [same, end] = by_name_.equal_range(name); same != end; ++same) {
    if (types_[same->second - kFirstOwnType] == type) return same->second;
  }
  return std::nullopt;
}

Block Legend::add_type(const BlockType& type, std::string_view name) {
  if (const std::optional<Block> known = find_type(type, name)) return *known;
  if (free_types() > 0) return append_type(type, name);
  for (std::size_t own = likeness_.size(); own < types_.size(); ++own) {
    likeness_.add(Appearance(types_[own]), own);
  }
  const std::size_t likest = likeness_.nearest(Appearance(type)).number;
  crowded_out_.push_back({type, std::string(name)});
  largest_colour_change.note(type, types_[likest]);
  return kFirstOwnType + likest;
}

std::vector<NamedType> Legend::types_asked_for() const {
  std::vector<NamedType> all;
  all.reserve(types_.size() + crowded_out_.size());
  for (std::size_t own = 0; own < types_.size(); ++own) all.push_back({types_[own], names_[own]});
  all.insert(all.end(), crowded_out_.begin(), crowded_out_.end());
  return all;
}

void Legend::replace_type(Block block, const NamedType& with) {
  const std::size_t own = block - kFirstOwnType;
  auto entry = by_name_.lower_bound(names_[own]);
  while (entry->second != block) ++entry;
  by_name_.erase(entry);
  types_[own] = with.type;
  by_name_.emplace(names_[own] = with.name, block);
  likeness_ = {};
}

Legend::Numbers Legend::add_types(std::span<const NamedType> wanted,
                                  const std::function<bool(Block)>& pinned) {
  const std::size_t old = types_.size();
  std::vector<BlockType> all = types_;
  std::vector<const NamedType*> newcomers;
  std::vector<std::size_t> places;  // of the wanted, in `all`
  for (const NamedType& one : wanted) {
    const std::optional<Block> known = find_type(one.type, one.name);
    places.push_back(known ? *known - kFirstOwnType : all.size());
    if (known) continue;
    all.push_back(one.type);
    newcomers.push_back(&one);
  }
  const std::vector<std::size_t> heirs = merge_types(
      all, old + free_types(), [&](std::size_t i) { return i < old && pinned(kFirstOwnType + i); });

  std::vector<Block> numbers(all.size()), vacant;
  bool old_ones_merged = false;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (i < old) {
      numbers[i] = kFirstOwnType + i;
      if (heirs[i] != i) vacant.push_back(numbers[i]);
    } else if (heirs[i] == i && vacant.empty()) {
      numbers[i] = append_type(all[i], newcomers[i - old]->name);
    } else if (heirs[i] == i) {
      replace_type(numbers[i] = vacant.back(), *newcomers[i - old]);
      vacant.pop_back();
      old_ones_merged = true;
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    numbers[i] = numbers[heirs[i]];
    largest_colour_change.note(all[i], all[heirs[i]]);
  }

  Numbers result;
  for (const std::size_t place : places) result.of_new.push_back(numbers[place]);
  if (!old_ones_merged) return result;
  numbers.resize(old);
  for (Design& design : designs_) {
    for (Block& block : design.cells) block = renumbered(block, numbers);
  }
  for (engine::Coat& coat : coats_) coat.block = renumbered(coat.block, numbers);
  origins.change_cells([&](const Cell& cell) { return renumbered(cell, numbers); });
  result.of_old = std::move(numbers);
  return result;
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
  if (!has_room_for_design()) {
    refuse("a world holds at most {} designs of its own", designs_.size());
  }
  designs_.push_back(design);
  return kFirstOwnDesign + designs_.size() - 1;
}

std::optional<engine::TurnedDesign> Legend::fit_design(const Design& design) {
  const DesignMatch likest = likest_design(design, designs_);
  if (likest.texels_changed != 0 && has_room_for_design()) {
    return engine::TurnedDesign{append_design(design)};
  }
  most_texels_changed = std::max(most_texels_changed, likest.texels_changed);
  return likest.design;
}

bool Legend::has_room_for_design() const {
  return kFirstOwnDesign + designs_.size() < engine::kMostDesigns;
}

std::uint16_t Legend::add_coat(const engine::Coat& coat) {
  const auto same = std::find(coats_.begin() + coat.under, coats_.end(), coat);
  if (same != coats_.end()) return same - coats_.begin() + 1;
  if (coats_.size() + 1 < engine::kMostCoats) return append_coat(coat);
  ++coats_left_out;
  return coat.under;
}

std::uint16_t Legend::append_coat(const engine::Coat& coat) {
  if (coats_.size() + 1 == engine::kMostCoats) refuse("it has more than {} coats", coats_.size());
  coats_.push_back(coat);
  return coats_.size();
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
