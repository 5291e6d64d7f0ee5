// What the numbers in a volume mean, and all else about a world that is not its cells.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/block_table.hpp"
#include "engine/storage/records.hpp"
#include "engine/world_settings.hpp"
#include "host/volume/attribute.hpp"
#include "host/volume/geometry.hpp"

namespace volume {

using engine::Block;
using engine::BlockType;
using engine::Design;
using engine::kAir;

// Its lists only grow, so a number keeps its meaning while a stream is under way.
class Legend {
 public:
  engine::WorldSettings settings = engine::WorldSettings::empty_space();
  std::optional<engine::storage::Place> start;
  bool from_world = false;  // these are a world file's own, and not those of a model
  // Records of a world that the pipeline carries along without reading them.
  std::map<Key, std::vector<std::uint8_t>> other_records;

  // Keeps only what the cells need, as for a piece that is cut out of a world.
  void forget_world();
  bool unused() const {
    return !from_world && types_.empty() && designs_.empty() &&
           attributes.size() == kFirstOwnAttribute;
  }

  // The number of an equal type with that name, or a new one. In a full world, the likest type's.
  Block add_type(const BlockType& type, std::string_view name);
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
  const std::vector<Design>& own_designs() const { return designs_; }

  // Good until the next type or design is added.
  engine::BlockTable table() const { return {types_, designs_}; }

  // The number of the attribute of that name, which keeps the type that it was first added with.
  int add_attribute(const Attribute& attribute);
  std::optional<int> attribute_named(std::string_view name) const;
  // One with no name only keeps its number from being used.
  std::vector<Attribute> attributes{{"material", {Number::kUnsigned, 16, 1}},
                                    {"custom", {Number::kUnsigned, 32, 1}}};

 private:
  std::vector<BlockType> types_;
  std::vector<std::string> names_;
  std::multimap<std::string, Block, std::less<>> by_name_;
  std::vector<Design> designs_;
};

// A type with other colours.
constexpr BlockType dyed(BlockType type, std::uint32_t rgb) {
  type.top = type.side = rgb;
  return type;
}

}  // namespace volume
