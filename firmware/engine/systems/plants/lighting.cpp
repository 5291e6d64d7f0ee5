#include "engine/systems/plants/lighting.hpp"

#include <algorithm>

namespace engine {

bool Lighting::is_opaque(const Int3& cell) {
  const Block cube = grid_.cube(cell);
  const BlockTable& types = grid_.types();
  return cube != kAir && types.optical_kind(cube) == Kind::kSolid &&
         !types.is_mostly(cube, Material::kLeaves);
}

bool Lighting::sees_sky(const Int3& cell) {
  for (int height = 0; height <= kSkyReach; ++height) {
    if (is_opaque(cell + kUp * height)) return false;
  }
  return true;
}

bool Lighting::is_in_sight(const Int3& cell, const Int3& offset) {
  const int steps = taxicab(offset);
  for (int step = 1; step < steps; ++step) {
    const Int3 on_the_way = offset * step / steps;
    if (is_opaque(cell + on_the_way)) return false;
  }
  return true;
}

bool Lighting::sees_lamp(const Int3& cell) {
  for (Int3 at; at.y <= kLampReach && !grid_.stalled(); ++at.y) {
    for (at.z = -kLampReach; at.z <= kLampReach; ++at.z) {
      for (at.x = -kLampReach; at.x <= kLampReach; ++at.x) {
        const auto [cube, custom] = grid_.at(cell + at);
        const Block block = custom ? shown_block(*custom) : cube;
        if (block >= kNaturalTypes && grid_.types()[block].emissive && is_in_sight(cell, at)) {
          return true;
        }
      }
    }
  }
  return false;
}

bool Lighting::is_lit(const Int3& cell) {
  constexpr int kEffortOfSky = 12, kEffortOfLamps = 72;  // in the queue's budget
  const bool is_sunny = sunless_ != cell && sees_sky(cell);
  if (grid_.stalled()) return false;
  const bool is_lit = is_sunny || sees_lamp(cell);
  sunless_ = grid_.stalled() ? std::optional(cell) : std::nullopt;
  if (!grid_.stalled()) updates_.spend(is_sunny ? kEffortOfSky : kEffortOfLamps);
  return is_lit;
}

}  // namespace engine
