// Water and lava in the grid: where they can go, and which way they carry things.
#pragma once

#include "engine/content/fluids.hpp"
#include "engine/physics/grid.hpp"

namespace engine {

// A portal looks like water, but stays where it is.
inline Liquid liquid_in(Block cube, const BlockTable& types) {
  if (cube < kNaturalTypes)
    return kWater.has(cube) ? Liquid{Fluid::kWater, Liquid::kStill} : Liquid{};
  if (has_flowed(cube)) return flowed_liquid(cube);
  if (is_lava(cube)) return {Fluid::kLava, Liquid::kStill};
  const bool is_water = types.kind_of(cube) == Kind::kWater && type_of(cube) != blocks::kPortal;
  return is_water ? Liquid{Fluid::kWater, Liquid::kStill} : Liquid{};
}
inline Liquid liquid_at(Grid& grid, const Int3& cell) {
  return liquid_in(grid.cube(cell), grid.types());
}

// Whether it keeps fluids out. Water goes wherever the player could pass through.
bool is_watertight(const Contents& contents, const BlockTable& types);
inline bool is_watertight(Grid& grid, const Int3& cell) {
  return is_watertight(grid.at(cell), grid.types());
}

// The velocity of the fluid in a cell. A stream runs towards where it is shallower.
Int3 current_at(Grid& grid, const Int3& cell);

}  // namespace engine
