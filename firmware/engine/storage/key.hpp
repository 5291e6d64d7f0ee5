// A world is a set of records, each a key and some bytes: docs/reference/world-format.md.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/vector.hpp"

namespace engine::storage {

using Bytes = std::span<const std::uint8_t>;
using Buffer = std::span<std::uint8_t>;

// Files store these numbers. Records of any other kind are carried along untouched.
enum class Kind : std::uint8_t {
  kSettings = 1,          // of dimension w, with the generator's version
  kBlockType = 2,         // number x, from kFirstOwnType on with no gaps
  kDesign = 3,            // number x, from kFirstOwnDesign on with no gaps
  kChunk = 4,             // at (x, y, z, w), counted in chunks of its detail level
  kStart = 5,             // where a new player begins
  kPlayer = 6,            // where the player was last
  kGame = 7,              // the game's own state, in pieces numbered by x
  kAttributeName = 8,     // names and describes attribute number `level`
  kAttribute = 9,         // the values of attribute number `level` in the chunk at (x, y, z, w)
  kOrigin = 10,           // the file that the world was made from
  kModelBounds = 11,      // where the model lies that the world was made from
  kPlane = 12,            // the values of plane number `level` in the chunk at (x, y, z, w)
  kCoats = 13,            // those from number x * kCoatsPerRecord + 1 on, with no gaps
  kBreed = 14,            // number x, from kFirstOwnBreed on with no gaps
  kMinecraftStates = 20,  // the block states that imported blocks had
  kCommit = 255,          // only in a journal, where it ends a transaction
};

// The members are in sorting order, which puts the chunks of a column side by side.
struct Key {
  Kind kind{};
  std::uint8_t level = 0;
  std::uint16_t w = 0;
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t y = 0;

  // A cell of detail level n is 2^n blocks wide.
  static constexpr Key chunk(Int3 at, int level = 0, int w = 0) {
    return {
        Kind::kChunk, static_cast<std::uint8_t>(level), static_cast<std::uint16_t>(w), at.x, at.z,
        at.y};
  }
  static constexpr Key settings(int w = 0) {
    return {.kind = Kind::kSettings, .w = static_cast<std::uint16_t>(w)};
  }
  static constexpr Key block_type(int number) { return {.kind = Kind::kBlockType, .x = number}; }
  static constexpr Key design(int number) { return {.kind = Kind::kDesign, .x = number}; }
  static constexpr Key coats(int record) { return {.kind = Kind::kCoats, .x = record}; }
  static constexpr Key breed(int number) { return {.kind = Kind::kBreed, .x = number}; }
  static constexpr Key start() { return {.kind = Kind::kStart}; }
  static constexpr Key player() { return {.kind = Kind::kPlayer}; }
  static constexpr Key game(int number) { return {.kind = Kind::kGame, .x = number}; }
  static constexpr Key preferences() { return game(1); }
  static constexpr Key simulation() { return game(2); }
  static constexpr Key creatures() { return game(3); }
  static constexpr Key origin() { return {.kind = Kind::kOrigin}; }
  static constexpr Key model_bounds() { return {.kind = Kind::kModelBounds}; }
  static constexpr Key attribute_name(std::uint8_t number) {
    return {.kind = Kind::kAttributeName, .level = number};
  }
  static constexpr Key attribute(std::uint8_t number, Int3 at, int w = 0) {
    return {Kind::kAttribute, number, static_cast<std::uint16_t>(w), at.x, at.z, at.y};
  }
  static constexpr Key plane(std::uint8_t number, Int3 at, int w = 0) {
    return {Kind::kPlane, number, static_cast<std::uint16_t>(w), at.x, at.z, at.y};
  }

  constexpr Int3 at() const { return {x, y, z}; }
  void fields(auto&& visit) { visit(kind, level, w, x, z, y); }
  constexpr bool same_column(const Key& other) const {
    return x == other.x && z == other.z && kind == other.kind && level == other.level &&
           w == other.w;
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): older linters see the 0 that it compares with
  friend constexpr auto operator<=>(const Key&, const Key&) = default;
};

// The most bytes in a record that the firmware reads or writes. A file's may be longer.
inline constexpr std::size_t kLargestPayload = 44 * 1024;

}  // namespace engine::storage
