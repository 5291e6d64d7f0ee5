// What a world says about itself: its settings, block types, designs, coats and breeds, and the
// player's place and preferences.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/base/list.hpp"
#include "engine/content/block_table.hpp"
#include "engine/content/breeds.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"
#include "engine/storage/store.hpp"
#include "engine/world/preferences.hpp"

namespace engine {

class Catalogue {
  static constexpr int kMostTypes = kMostBlockTypes - kFirstOwnType;
  static constexpr int kMostOwnDesigns = kMostDesigns - kFirstOwnDesign;

 public:
  static constexpr std::size_t arena_bytes(int coats) {
    return kMostTypes * sizeof(BlockType) + kMostOwnDesigns * sizeof(Design) + coats * sizeof(Coat);
  }
  // A world's coats beyond so many stay in the store, and are not shown.
  Catalogue(Arena& arena, int coats)
      : own_types_(arena.take<BlockType>(kMostTypes)),
        own_designs_(arena.take<Design>(kMostOwnDesigns)),
        coats_(arena.take<Coat>(coats)) {}

  // Waits for the flash. What the store lacks is left as it is in a new world.
  void read(storage::Store& store);

  // Each returns the new one's number, unless there is no room.
  std::optional<Block> add(const BlockType& type);
  std::optional<std::uint8_t> add(const Design& design);
  std::optional<std::uint16_t> add(const Coat& coat);
  std::optional<std::uint8_t> add(const Breed& breed);
  // The number of an equal one, if the world has that of its own.
  std::optional<Block> find(const BlockType& type) const;
  std::optional<std::uint8_t> find(const Design& design) const;
  std::optional<std::uint16_t> find(const Coat& coat) const;
  std::optional<std::uint8_t> find(const Breed& breed) const;

  // A number that the world lacks gives some other.
  const Breed& breed(int number) const {
    const unsigned own = number - kFirstOwnBreed;
    return own < own_breeds.size() ? own_breeds[own] : built_in_breed(number);
  }

  WorldSettings settings;
  // If this release cannot generate the world's terrain, `settings` are those of empty space.
  bool too_new = false;
  BlockTable types;
  List<Breed, kMostOwnBreeds> own_breeds;
  std::optional<storage::Place> start;   // where a new player begins
  std::optional<storage::Place> player;  // or else the start
  std::optional<storage::ModelBounds> model_bounds;
  std::optional<std::uint8_t> normals;  // the number of that attribute
  Preferences preferences;

 private:
  void read_coats(storage::Store& store, storage::Buffer buffer);

  std::span<BlockType> own_types_;
  std::span<Design> own_designs_;
  std::span<Coat> coats_;
};

}  // namespace engine
