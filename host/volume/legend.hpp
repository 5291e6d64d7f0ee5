// What the numbers in a volume mean, and all else about a world that is not its cells.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/content/block_table.hpp"
#include "engine/content/designs.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"
#include "host/volume/attribute.hpp"
#include "host/volume/geometry.hpp"
#include "host/volume/likeness.hpp"
#include "host/volume/origins.hpp"

namespace volume {

using engine::BlockType;
using engine::Design;

struct NamedType {
  BlockType type;
  std::string name;
};

// Its lists only grow, so a number keeps its meaning while a stream is under way. The exception is
// add_types().
class Legend {
 public:
  engine::WorldSettings settings = engine::WorldSettings::empty_space();
  std::optional<engine::storage::Place> start;
  std::optional<engine::storage::ModelBounds> shown_from_start;
  bool from_world = false;  // these are a world file's own, and not those of a model
  // Records of a world that the pipeline carries along without reading them.
  std::map<Key, std::vector<std::uint8_t>> other_records;
  Origins origins;

  // What running out of types and designs has cost.
  ColourChange largest_colour_change;
  int most_texels_changed = 0;
  int coats_left_out = 0;

  // Keeps only what the cells need, as for a piece that is cut out of a world.
  void forget_world();
  bool unused() const {
    return !from_world && types_.empty() && designs_.empty() && coats_.empty() && origins.empty() &&
           attributes.size() == kFirstOwnAttribute;
  }

  // The number of an equal type with that name, or a new one. In a full world, the likest type's.
  Block add_type(const BlockType& type, std::string_view name);
  // All that add_type() has been asked for, with those that it had no room for.
  std::vector<NamedType> types_asked_for() const;
  // Adds many. If they do not fit, the likest types are merged, old and new alike, and an old one's
  // number may go to a new one unless it is `pinned`.
  struct Numbers {
    std::vector<Block> of_new;
    std::vector<Block> of_old;  // from kFirstOwnType on; empty if none has changed
  };
  Numbers add_types(std::span<const NamedType> wanted, const std::function<bool(Block)>& pinned);
  // Always a new number, as a world's own file needs.
  Block append_type(const BlockType& type, std::string_view name);
  int free_types() const;
  // One of the world's own, or else a built-in one.
  std::optional<Block> type_named(std::string_view name) const;
  std::string_view name_of(Block block) const;
  BlockType type_of(Block block) const { return table()[block]; }
  const std::vector<BlockType>& own_types() const { return types_; }

  // These two are as for types, but refuse a design too many.
  std::uint8_t add_design(const Design& design);
  std::uint8_t append_design(const Design& design);
  // A design that some turn makes equal, or a new one. In a full world the likest, which is nothing
  // if that is a plain cube. It is never a passable one.
  std::optional<engine::TurnedDesign> fit_design(const Design& design);
  bool has_room_for_design() const;
  const std::vector<Design>& own_designs() const { return designs_; }

  // The number of an equal coat, or a new one. In a full world, that of the coat under it.
  std::uint16_t add_coat(const engine::Coat& coat);
  std::uint16_t append_coat(const engine::Coat& coat);
  const std::vector<engine::Coat>& coats() const { return coats_; }

  // Good until the next type, design or coat is added.
  engine::BlockTable table() const { return {types_, designs_, coats_}; }

  // The number of the attribute of that name, which keeps the type that it was first added with.
  int add_attribute(const Attribute& attribute);
  std::optional<int> attribute_named(std::string_view name) const;
  // One with no name only keeps its number from being used.
  std::vector<Attribute> attributes{{"material", {Number::kUnsigned, 16, 1}},
                                    {"custom", {Number::kUnsigned, 32, 2}}};

 private:
  std::optional<Block> find_type(const BlockType& type, std::string_view name) const;
  void replace_type(Block block, const NamedType& with);

  std::vector<BlockType> types_;
  std::vector<std::string> names_;
  std::multimap<std::string, Block, std::less<>> by_name_;
  std::vector<NamedType> crowded_out_;
  Likeness likeness_;  // of types_, once there is no room
  std::vector<Design> designs_;
  std::vector<engine::Coat> coats_;
};

// `types` has a new number for each from kFirstOwnType on. Flags and all other types stay.
constexpr Block renumbered(Block block, std::span<const Block> types) {
  const unsigned own = engine::type_of(block) - engine::kFirstOwnType;
  return own < types.size() ? block - engine::type_of(block) + types[own] : block;
}

constexpr Cell renumbered(Cell cell, std::span<const Block> types) {
  cell.cube = renumbered(cell.cube, types);
  cell.custom.block = renumbered(cell.custom.block, types);
  return cell;
}

// A type with other colours.
constexpr BlockType dyed(BlockType type, std::uint32_t rgb) {
  type.top = type.side = rgb;
  return type;
}

}  // namespace volume
