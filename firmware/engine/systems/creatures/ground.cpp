#include "engine/systems/creatures/ground.hpp"

#include <algorithm>

namespace engine {

// To the ground, every animal is half a block wide, and so passes an open door.
bool Ground::is_blocked(const Int3& cell, const Int3& way, int low, int high) {
  const auto from = [](int aside) { return kUnit / 4 + std::min(aside, 0) * kUnit; };
  const auto to = [](int aside) { return kUnit * 3 / 4 + std::max(aside, 0) * kUnit; };
  return grid_.obstructs(cell, {{from(way.x), low, from(way.z)}, {to(way.x), high, to(way.z)}});
}

std::optional<Stance> Ground::stance_in(const Int3& cell) {
  constexpr int kDeepestWade = Design::kSide / 2;
  const auto [cube, custom] = grid_.at(cell);
  if (grid_.is_solid(cube)) return std::nullopt;
  if (is_liquid(cube)) {
    if (is_liquid(grid_.cube(cell + kUp))) return std::nullopt;
    const int depth = depth_of(cube);
    if (depth > kDeepestWade) {
      if (is_blocked(cell, {}, (depth - 1) * kTexel, depth * kTexel + height_ / 2)) return {};
      return Stance{cell, static_cast<std::uint8_t>(depth - 1), true};
    }
  }
  const std::uint8_t floors = custom ? Design::kSide : 1;
  for (std::uint8_t floor = 0; floor < floors; ++floor) {
    const int feet = floor * kTexel;
    if (!is_blocked(cell, {}, feet - kTexel, feet)) continue;
    if (!is_blocked(cell, {}, feet, feet + height_)) return Stance{cell, floor};
  }
  return std::nullopt;
}

bool Ground::is_smothered(const Int3& cell) {
  return is_liquid(grid_.cube(cell + kUp)) || is_blocked(cell, {}, 0, height_);
}

bool Ground::is_forbidden(const Stance& stance) {
  if (is_lava(grid_.cube(stance.cell))) return true;
  if (stance.is_afloat) return false;
  const auto under = grid_.at(stance.floor == 0 ? stance.cell - kUp : stance.cell).custom;
  return under && (is_post(under->design) || under->design == design::kGate);
}

std::optional<Stance> Ground::step(const Stance& from, unsigned heading, int deepest_drop) {
  const Int3& way = kWays[heading % kWays.size()];
  const Int3 beside = from.cell + way;
  // From the water it climbs a bank that is as high above the surface.
  const int climb = climb_ / kTexel + (from.is_afloat ? 1 : 0);
  std::optional<Stance> to = stance_in(beside);
  for (int up = 1; !to && up * Design::kSide <= from.floor + climb; ++up) {
    to = stance_in(beside + kUp * up);
  }
  for (int down = 1; !to && down <= deepest_drop; ++down) to = stance_in(beside - kUp * down);
  if (!to || to->above(from.cell) > from.floor + climb || is_forbidden(*to)) return std::nullopt;

  const int here = from.floor * kTexel, there = to->above(from.cell) * kTexel;
  const int level = std::max(here, there);
  const int room = from.is_afloat && to->is_afloat ? height_ / 2 : height_;
  if (is_blocked(from.cell, way, level, level + room)) return std::nullopt;
  if (there + height_ < here && is_blocked(beside, {}, there, here)) return std::nullopt;
  return is_within(to->cell, kWorldReach - kChunkSide) ? to : std::nullopt;
}

}  // namespace engine
