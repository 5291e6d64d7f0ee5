// One world's block types and designs, as far as the engine needs to know them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/content/coats.hpp"
#include "engine/content/designs.hpp"

namespace engine {

class BlockTable {
 public:
  // With the built-in types and designs alone.
  BlockTable() = default;
  // The spans, which must outlive the table, start at kFirstOwnType, kFirstOwnDesign and coat 1.
  BlockTable(std::span<const BlockType> own_types, std::span<const Design> own_designs,
             std::span<const Coat> coats = {})
      : own_types_(own_types), own_designs_(own_designs), coats_(coats) {}

  // One more than the last type.
  int size() const { return kFirstOwnType + static_cast<int>(own_types_.size()); }
  std::span<const Design> own_designs() const { return own_designs_; }
  std::span<const Coat> coats() const { return coats_; }
  void set_coats(std::span<const Coat> coats) { coats_ = coats; }

  // These ignore a block's flags. A type that the world lacks is plain grey.
  const BlockType& operator[](Block block) const {
    const unsigned own = type_of(block) - kFirstOwnType;
    return own < own_types_.size() ? own_types_[own] : built_in_type(type_of(block));
  }
  Kind kind_of(Block block) const {
    if (type_of(block) == kAir) return Kind::kEmpty;
    return (*this)[block].substance == Substance::kWater ? Kind::kWater : Kind::kSolid;
  }

  bool is_mostly(Block block, Material material) const {
    return type_of(block) != kAir && (*this)[block].mix[0].material == material;
  }

  // The same to a ray, which passes through glass as it does through water.
  Kind optical_kind(Block block) const {
    if (type_of(block) == kAir) return Kind::kEmpty;
    return (*this)[block].substance == Substance::kSolid ? Kind::kSolid : Kind::kWater;
  }

  // The number of its design in the state that it is in: see kMostShapes.
  unsigned shape_of(const Custom& custom) const {
    return (custom.block & kState) == 0 ? custom.design : shape_in_state(custom);
  }
  // Its shape with its paint and decoration on, before it is turned.
  Design look_of(const Custom& custom) const;
  // These two take a shape's number, or a design's.
  Design design(unsigned shape) const;
  // Whether it fills at least half of its cell, and so shows as a cube in the distance.
  bool is_bulky(unsigned shape) const;
  // Near by, where its shape cannot be drawn. Machines, and all that is in the way, must be seen.
  bool shows_as_cube(const Custom& custom) const;

  Smart smart(std::uint8_t number) const {
    const unsigned own = number - kFirstOwnDesign;
    return own < own_designs_.size() ? own_designs_[own].smart : Smart{};
  }

 private:
  enum class Bulk : std::uint8_t { kNotYetKnown, kSlight, kBulky };

  unsigned shape_in_state(const Custom& custom) const;

  std::span<const BlockType> own_types_;
  std::span<const Design> own_designs_;
  std::span<const Coat> coats_;
  mutable std::array<Bulk, kMostShapes> bulk_{};
};

}  // namespace engine
