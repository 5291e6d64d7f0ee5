// Water and lava in the grid: where they can go, and which way they carry things.
#pragma once

#include "engine/content/fluids.hpp"
#include "engine/physics/grid.hpp"

namespace engine {

Liquid liquid_in_other_type(Block cube, const BlockTable& types);
inline Liquid liquid_in(Block cube, const BlockTable& types) {
  if (cube >= kNaturalTypes) return liquid_in_other_type(cube, types);
  return kWater.has(cube) ? Liquid{Fluid::kWater, Liquid::kStill} : Liquid{};
}
Liquid liquid_at(Grid& grid, const Int3& cell);
// Beyond each face.
using LiquidsRound = std::array<Liquid, kFaces.size()>;
LiquidsRound liquids_round(Grid& grid, const Int3& cell);

// Whether it keeps fluids out. Water goes wherever the player could pass through.
bool is_watertight(const Contents& contents, const BlockTable& types);
bool is_watertight(Grid& grid, const Int3& cell);

// The velocity of the fluid in a cell. A stream runs towards where it is shallower.
Int3 current_at(Grid& grid, const Int3& cell);

}  // namespace engine
