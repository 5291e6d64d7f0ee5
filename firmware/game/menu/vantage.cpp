#include "game/menu/vantage.hpp"

#include <cstdlib>

#include "engine/terrain/landscape.hpp"
#include "engine/terrain/viewpoint.hpp"

namespace game {
namespace {

using namespace engine;

constexpr int kCutawayWidth = 128;

Teleport looking_north(int x, int y, int z, Angle pitch, bool above_surface = true) {
  return {{{x * kOneBlock, y * kOneBlock, z * kOneBlock}, 0, pitch}, above_surface};
}

// The point of a coarse grid round the origin with the best `score`.
Int3 best_site(auto score) {
  constexpr int kPitch = 96, kReach = 8 * kPitch;
  Int3 best;
  int best_score = INT_MIN;
  for (int z = -kReach; z <= kReach; z += kPitch) {
    for (int x = -kReach; x <= kReach; x += kPitch) {
      if (const int here = score(x, z); here > best_score) {
        best = {x, 0, z};
        best_score = here;
      }
    }
  }
  return best;
}

// Values of Site::forest. Flowers grow only well away from trees.
constexpr int kEdgeOfWood = 64, kOpenMeadow = -120;

// Green, dry, and about that wooded.
Teleport over_grass(const Landscape& land, int forest, int height) {
  const Int3 site = best_site([&](int x, int z) {
    const Site here = land.at(x, z);
    return -std::abs(here.forest - forest) - std::abs(here.climate) -
           8 * std::abs((here.height >> kHeightBits) - kSeaLevel - 16);
  });
  return looking_north(site.x, height, site.z + 16, degrees(-28));
}

// The steepest slope that faces south.
Teleport before_a_cliff(const Landscape& land) {
  constexpr int kRun = 32;
  const Int3 site =
      best_site([&](int x, int z) { return land.height(x, z - kRun) - land.height(x, z); });
  return looking_north(site.x, 24, site.z + kRun / 2, 0);
}

}  // namespace

Subject subject_of(std::string_view group) {
  if (group == "caves") return Subject::kCaves;
  if (group == "overhangs") return Subject::kCliffs;
  if (group == "islands") return Subject::kIslands;
  if (group == "flowers") return Subject::kFlowers;
  return group == "trees" ? Subject::kTrees : Subject::kLandscape;
}

Vantage vantage_for(Subject subject, Terrain terrain) {
  const Terrain usual(terrain.seed);
  if (subject != Subject::kEdge) terrain.size = 0;
  Teleport place = looking_north(0, 80, 0, degrees(-20));
  switch (subject) {
    case Subject::kLandscape: place = overlook(usual); break;
    case Subject::kEdge: break;
    case Subject::kCaves:
      terrain.size = kCutawayWidth;
      place = looking_north(-kCutawayWidth / 4, 40, kCutawayWidth, degrees(-8), false);
      break;
    case Subject::kCliffs: place = before_a_cliff(Landscape(usual)); break;
    case Subject::kIslands:
      terrain.mode = TerrainMode::k3d;
      place = looking_north(0, 215, 0, degrees(-25), false);
      break;
    case Subject::kTrees: place = over_grass(Landscape(usual), kEdgeOfWood, 20); break;
    case Subject::kFlowers: place = over_grass(Landscape(usual), kOpenMeadow, 10); break;
  }
  return {terrain, arrive(terrain, place)};
}

}  // namespace game
