#include "engine/terrain/trees.hpp"

#include <algorithm>
#include <array>

namespace engine {
namespace {

using Tuft = TreeShape::Tuft;

constexpr int kSteepestSlope = 300;
constexpr std::array<Shades, 4> kFoliage{kOakLeaves, kBirchLeaves, kMapleLeaves, kPineNeedles};

constexpr std::size_t shape_number(Species species) {
  return species == Species::kPine ? 2 : species == Species::kBirch ? 1 : 0;
}

// The greatest squared distance from the trunk that has leaves at this height; negative for none.
// Lengths within are in eighths of a block.
int spread(Species species, int height, int width, int y) {
  const int across = 4 * width - 1;
  if (species == Species::kPine) {
    const int bottom = height / 4;
    if (y < bottom) return -1;
    const int tier = (y - bottom) % 2 == 0 ? 8 : 5;
    const int radius = (across - 6) * tier * (height - y) / (8 * (height - bottom)) + 6;
    return radius * radius / 64;
  }
  const int up = species == Species::kBirch ? 8 * height / 3 : std::min(across, 5 * height / 2);
  const int from_middle = 8 * y - (8 * height - up - 4);
  const int room = up * up - from_middle * from_middle;
  return room < 0 ? -1 : across * across * room / (64 * up * up);
}

// A tuft at full detail, on ground `rise` blocks below the trunk's foot.
std::uint32_t fine_leaves(const Tuft& tuft, int rise, std::uint32_t dice) {
  std::uint32_t leaves = tuft.leaves;
  if ((dice & 3) == 0) leaves &= leaves - 1;
  if ((dice & 12) == 0) leaves &= ~(1U << (tuft.top - 1));
  rise = std::clamp(rise, -31, 31);
  return rise >= 0 ? leaves << rise : leaves >> -rise;
}

// A tuft as one run of cells. Where trunks are too thin to draw, the run stands on the ground.
std::uint32_t coarse_leaves(const Tuft& tuft, int foot, int ground, int ring) {
  const auto cell = [&](int y) { return ((foot + y + (1 << ring) / 2) >> ring) - ground; };
  const int bottom = ring == 1 ? std::clamp(cell(tuft.bottom), 0, 30) : 0;
  const int top = std::clamp(cell(tuft.top), bottom + 1, 31);
  return (1U << top) - (1U << bottom);
}

}  // namespace

Block leaves_of(Species species) { return kFoliage[static_cast<std::size_t>(species)].shade(2); }

TreeShape::TreeShape(Species species, int height, int width) : species_(species) {
  for (int y = 1; y < height; ++y) {
    for (int square = spread(species, height, width, y); square >= 0; --square) {
      Tuft& tuft = tufts_[square];
      if (tuft.leaves == 0) tuft.bottom = static_cast<std::uint8_t>(y);
      tuft.leaves |= 1U << y;
      tuft.top = static_cast<std::uint8_t>(y + 1);
    }
  }
}

Block TreeShape::block(Int3 offset) const {
  const int square = offset.x * offset.x + offset.z * offset.z;
  const Tuft above = tuft(square);
  if (offset.y < 0 || offset.y >= above.top) return kAir;
  if ((above.leaves >> offset.y & 1) != 0) {
    return kFoliage[static_cast<std::size_t>(species_)].shade(offset.y + 1 == above.top ? 3 : 2);
  }
  if (square > 0) return kAir;
  return species_ == Species::kBirch ? kBirchBark.first : kBark.first;
}

// Oaks and maples are the shorter trees, and birches the narrower.
TreeShape Woods::shape_of(const Terrain& terrain, Species species, int size) {
  const auto between = [](int least, int greatest, int part, int whole) {
    return least + ((greatest - least) * part + whole / 2) / whole;
  };
  const int height = between(terrain.least_tree_height, terrain.greatest_tree_height,
                             shape_number(species) == 0 ? size : size + 1, kSizes);
  const int width = between(terrain.least_tree_width, terrain.greatest_tree_width,
                            species == Species::kBirch ? size : size + 3, kSizes + 2);
  return {species, height, width};
}

Woods::Woods(const Terrain& terrain)
    : density_(terrain.tree_density * 256 / 100),
      lowest_ground_(terrain.water_level + 3),
      reach_((terrain.greatest_tree_width - 1) / 2) {
  for (const Species species : {Species::kOak, Species::kBirch, Species::kPine}) {
    for (int size = 0; size < kSizes; ++size) {
      shapes_[shape_number(species)][size] = shape_of(terrain, species, size);
    }
  }
}

std::optional<Tree> Woods::sprout(int x, int z, const Site& site, int slope,
                                  std::uint32_t dice) const {
  constexpr int kLoneTrees = 5, kDensest = 225;  // in 256 plots
  const int ground = (site.height + (1 << kHeightBits) / 2) >> kHeightBits;
  const int usual =
      std::min(std::clamp(site.forest, kLoneTrees, kDensest), (kTreeLine - ground) * 8);
  if (ground < lowest_ground_ || slope > kSteepestSlope || site.climate > Site::kExtreme ||
      static_cast<int>(dice & 255) >= usual * density_ >> 8) {
    return std::nullopt;
  }

  const int chill = 12 * std::max(40 - Site::kExtreme - site.climate, 0);
  const int warmth =
      site.warmth - chill - 3 * (ground - 70) + static_cast<int>(dice >> 8 & 127) - 64;
  Species species = Species::kOak;
  if (warmth < -40) species = Species::kPine;
  if (warmth > 130) species = Species::kBirch;
  if (warmth > 190 && (dice >> 15 & 3) != 0) species = Species::kMaple;
  return Tree{x, z, ground, species, scramble(dice)};
}

void Woods::plant(const Tree& tree, Column& column, int ring) const {
  const auto [x, z, ground, species, dice] = tree;
  const TreeShape& shape = shapes_[shape_number(species)][dice % kSizes];
  const Shades& foliage = kFoliage[static_cast<std::size_t>(species)];
  const int tint = static_cast<int>(dice >> 2 & 7) - 4;

  // A cell has leaves if its middle is under the crown.
  const int middle = (1 << ring) / 2, reach = reach_;
  const auto first = [&](int at) { return std::max((at - reach + middle) >> ring, 0); };
  const auto last = [&](int at) { return std::min((at + reach) >> ring, kChunkSide - 1); };
  for (int cell_z = first(z); cell_z <= last(z); ++cell_z) {
    const int dz = (cell_z << ring) + middle - z;
    for (int cell_x = first(x); cell_x <= last(x); ++cell_x) {
      const int dx = (cell_x << ring) + middle - x;
      const int square = dx * dx + dz * dz;
      const Tuft tuft = shape.tuft(square);
      if (tuft.leaves == 0) continue;

      Spot& spot = column.spot(cell_x, cell_z);
      const std::uint32_t leaves = ring == 0 ? fine_leaves(tuft, ground - spot.ground,
                                                           square <= 1 ? ~0U : hash(dice, dx, dz))
                                             : coarse_leaves(tuft, ground, spot.ground, ring);
      // The side towards the morning sun is the paler one.
      if (leaves > spot.crown) {
        spot.foliage = foliage.first + std::clamp((dx + dz + tint + 13) / 5, 1, 3);
      }
      spot.crown |= leaves;
      if (ring <= 1 && cell_x == x >> ring && cell_z == z >> ring) {
        spot.trunk = species == Species::kBirch ? Spot::kWhiteTrunk : Spot::kBrownTrunk;
      }
    }
  }
}

}  // namespace engine
