// Trees: where they grow, and their shapes at every level of detail.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/terrain/column.hpp"
#include "engine/terrain/landscape.hpp"

namespace engine {

// The land is divided into square plots, with at most one tree in each.
inline constexpr int kPlotBits = 3;

enum class Species : std::uint8_t { kOak, kBirch, kMaple, kPine };

// The middle shade.
Block leaves_of(Species species);

class TreeShape {
 public:
  // The leaves above one block, counted from the foot of the trunk.
  struct Tuft {
    std::uint32_t leaves = 0;
    std::uint8_t bottom = 0;
    std::uint8_t top = 0;  // the first block above them
  };

  TreeShape() = default;
  // In blocks, up to kTallestTree and kWidestTree. An even width comes out one less.
  TreeShape(Species species, int height, int width);

  // By the squared distance from the trunk.
  Tuft tuft(int square) const { return square <= kWidestSquare ? tufts_[square] : Tuft{}; }
  // The block at this offset from the foot of the trunk, for a tree that stands alone.
  Block block(Int3 offset) const;

 private:
  static constexpr int kWidestSquare = kWidestTree * kWidestTree / 4;

  Species species_ = Species::kOak;
  std::array<Tuft, kWidestSquare + 1> tufts_{};
};

struct Tree {
  int x;  // of the trunk, in blocks from the column's corner
  int z;
  int ground;  // in blocks
  Species species;
  std::uint32_t dice;  // for its size, its shade and its ragged edges
};

// The trees of one terrain. Each species comes in four sizes.
class Woods {
 public:
  static constexpr int kSizes = 4;

  explicit Woods(const Terrain& terrain);
  static TreeShape shape_of(const Terrain& terrain, Species species, int size);

  // A crown reaches this many blocks from its trunk, so also into the neighbouring columns.
  int reach() const { return reach_; }
  // The tree, if any, that the random bits `dice` put at a site with this slope (256 is 1 in 1).
  std::optional<Tree> sprout(int x, int z, const Site& site, int slope, std::uint32_t dice) const;
  // Adds the part of the tree that is over the column, whose ground must be known.
  void plant(const Tree& tree, Column& column, int ring) const;

 private:
  int density_;  // in 1/256 of the usual
  int lowest_ground_;
  int reach_;
  std::array<std::array<TreeShape, kSizes>, 3> shapes_;  // a maple has an oak's
};

}  // namespace engine
