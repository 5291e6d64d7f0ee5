#include "engine/systems/falling/strength.hpp"

#include <array>

namespace engine {
namespace {

// Fine enough that a load can be shared out with little rounding.
constexpr int kWeightUnit = 16;

// A material that holds up a beam of itself `reach` blocks long, and no more.
constexpr Strength beam(int density, int reach) {
  return {kWeightUnit * density, kWeightUnit * density * reach * (reach + 1) / 2};
}

// In the order of Material.
constexpr std::array<Strength, kMaterials> kStrengths{
    beam(3, 6),   // plain
    beam(3, 2),   // grass
    beam(3, 2),   // earth
    beam(5, 7),   // stone
    beam(3, 1),   // sand
    beam(1, 2),   // snow
    beam(2, 16),  // bark
    beam(1, 4),   // leaves
    beam(2, 14),  // planks
    beam(4, 6),   // brick
    beam(5, 5),   // cobble
    beam(8, 24),  // metal
    beam(1, 6),   // cloth
    beam(3, 4),   // glass
    beam(2, 0),   // water
    beam(2, 4),   // lamp
};

}  // namespace

Strength strength_of(const BlockType& type) {
  Strength sum;
  int total = 0;
  for (const auto [material, share] : type.mix) {
    const Strength& pure = kStrengths[static_cast<unsigned>(material) % kMaterials];
    sum = {sum.weight + pure.weight * share, sum.moment + pure.moment * share};
    total += share;
  }
  return total == 0 ? kStrengths[0] : Strength{sum.weight / total, sum.moment / total};
}

}  // namespace engine
