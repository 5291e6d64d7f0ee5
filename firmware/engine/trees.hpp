// Trees: where they grow, and their shapes at every level of detail.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/column.hpp"
#include "engine/landscape.hpp"

namespace engine {

// The land is divided into square plots, with at most one tree in each.
inline constexpr int kPlotBits = 3;
// A crown reaches this many blocks from its trunk, so also into the neighbouring columns.
inline constexpr int kCrownReach = 4;

struct Tree {
  enum Species : std::uint8_t { kOak, kBirch, kMaple, kPine };

  int x;  // of the trunk, in blocks from the column's corner
  int z;
  int ground;  // in blocks
  Species species;
  std::uint32_t dice;  // for its size, its shade and its ragged edges

  // The tree, if any, that the random bits `dice` put at a site with this slope (256 is 1 in 1).
  static std::optional<Tree> sprout(int x, int z, const Site& site, int slope, std::uint32_t dice);
  // Adds the part of the tree that is over the column, whose ground must be known.
  void plant(Column& column, int ring) const;
};

}  // namespace engine
