// What a world says about itself: its settings, block types and designs, and the player's place and
// preferences.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/content/block_table.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"
#include "engine/storage/store.hpp"
#include "engine/world/preferences.hpp"

namespace engine {

class Catalogue {
  static constexpr int kMostTypes = kMostBlockTypes - kFirstOwnType;
  static constexpr int kMostOwnDesigns = kMostDesigns - kFirstOwnDesign;

 public:
  static constexpr std::size_t kArenaBytes =
      kMostTypes * sizeof(BlockType) + kMostOwnDesigns * sizeof(Design);
  explicit Catalogue(Arena& arena)
      : own_types_(arena.take<BlockType>(kMostTypes)),
        own_designs_(arena.take<Design>(kMostOwnDesigns)) {}

  // Waits for the flash. What the store lacks is left as it is in a new world.
  void read(storage::Store& store);

  // Each returns the new one's number, unless there is no room.
  std::optional<Block> add(const BlockType& type);
  std::optional<std::uint8_t> add(const Design& design);

  WorldSettings settings;
  // If this release cannot generate the world's terrain, `settings` are those of empty space.
  bool too_new = false;
  BlockTable types;
  std::optional<storage::Place> start;   // where a new player begins
  std::optional<storage::Place> player;  // or else the start
  std::optional<storage::ModelBounds> model_bounds;
  Preferences preferences;

 private:
  std::span<BlockType> own_types_;
  std::span<Design> own_designs_;
};

}  // namespace engine
