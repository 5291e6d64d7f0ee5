#include "engine/trees.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace engine {
namespace {

constexpr int kSizes = 4;
constexpr int kWidestSquare = 20;  // of the distance from the trunk
constexpr int kSteepestSlope = 300;

// The leaves above one block, counted from the foot of the trunk.
struct Tuft {
  std::uint32_t leaves;
  std::uint8_t bottom;
  std::uint8_t top;  // the first block above them
};
// By the squared distance from the trunk.
using Crown = std::array<Tuft, kWidestSquare + 1>;

consteval bool in_crown(Tree::Species species, int size, int square, int y) {
  const auto in_ellipsoid = [&](double middle, double across, double up) {
    return square / (across * across) + (y - middle) * (y - middle) / (up * up) <= 1;
  };
  if (species == Tree::kBirch)
    return in_ellipsoid(8 + 1.5 * size, 2.5 + 0.3 * size, 4 + 0.5 * size);
  if (species != Tree::kPine) return in_ellipsoid(7 + 1.5 * size, 3.4 + 0.4 * size, 3 + 0.4 * size);
  const int bottom = 3 + size / 2, top = 12 + 2 * size;
  const double tier = (y - bottom) % 2 == 0 ? 1 : 0.62;
  const double radius = (2.9 + 0.35 * size) * tier * (top - y) / (top - bottom) + 0.7;
  return y >= bottom && y < top && square <= radius * radius;
}

consteval auto shape_crowns() {
  std::array<std::array<Crown, kSizes>, 4> crowns{};
  for (const auto species : {Tree::kOak, Tree::kBirch, Tree::kMaple, Tree::kPine}) {
    for (int size = 0; size < kSizes; ++size) {
      for (int square = 0; square <= kWidestSquare; ++square) {
        std::uint32_t leaves = 0;
        for (int y = 0; y < 24; ++y) leaves |= in_crown(species, size, square, y) ? 1U << y : 0;
        crowns[species][size][square] = {leaves,
                                         static_cast<std::uint8_t>(std::countr_zero(leaves)),
                                         static_cast<std::uint8_t>(std::bit_width(leaves))};
      }
    }
  }
  return crowns;
}
constexpr auto kCrowns = shape_crowns();
constexpr std::array<Shades, 4> kFoliage{kOakLeaves, kBirchLeaves, kMapleLeaves, kPineNeedles};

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

std::optional<Tree> Tree::sprout(int x, int z, const Site& site, int slope, std::uint32_t dice) {
  constexpr int kLoneTrees = 5, kDensest = 225;  // in 256 plots
  const int ground = (site.height + (1 << kHeightBits) / 2) >> kHeightBits;
  const int density =
      std::min(std::clamp(site.forest, kLoneTrees, kDensest), (kTreeLine - ground) * 8);
  if (ground < kSeaLevel + 3 || slope > kSteepestSlope || static_cast<int>(dice & 255) >= density) {
    return std::nullopt;
  }

  const int warmth = site.warmth - 3 * (ground - 70) + static_cast<int>(dice >> 8 & 127) - 64;
  Species species = kOak;
  if (warmth < -40) species = kPine;
  if (warmth > 130) species = kBirch;
  if (warmth > 190 && (dice >> 15 & 3) != 0) species = kMaple;
  return Tree{x, z, ground, species, scramble(dice)};
}

void Tree::plant(Column& column, int ring) const {
  const Crown& crown = kCrowns[species][dice % kSizes];
  const Shades& foliage = kFoliage[species];
  const int tint = static_cast<int>(dice >> 2 & 7) - 4;

  // A cell has leaves if its middle is under the crown.
  const int middle = (1 << ring) / 2;
  const auto first = [&](int at) { return std::max((at - kCrownReach + middle) >> ring, 0); };
  const auto last = [&](int at) { return std::min((at + kCrownReach) >> ring, kChunkSide - 1); };
  for (int cell_z = first(z); cell_z <= last(z); ++cell_z) {
    const int dz = (cell_z << ring) + middle - z;
    for (int cell_x = first(x); cell_x <= last(x); ++cell_x) {
      const int dx = (cell_x << ring) + middle - x;
      const int square = dx * dx + dz * dz;
      if (square > kWidestSquare || crown[square].leaves == 0) continue;

      Spot& spot = column.spot(cell_x, cell_z);
      const std::uint32_t leaves = ring == 0
                                       ? fine_leaves(crown[square], ground - spot.ground,
                                                     square <= 1 ? ~0U : hash(dice, dx, dz))
                                       : coarse_leaves(crown[square], ground, spot.ground, ring);
      // The side towards the morning sun is the paler one.
      if (leaves > spot.crown)
        spot.foliage = foliage.first + std::clamp((dx + dz + tint + 13) / 5, 1, 3);
      spot.crown |= leaves;
      if (ring <= 1 && cell_x == x >> ring && cell_z == z >> ring) {
        spot.trunk = species == kBirch ? Spot::kWhiteTrunk : Spot::kBrownTrunk;
      }
    }
  }
}

}  // namespace engine
