#include "engine/play/aim.hpp"

#include <algorithm>

#include "engine/base/sight.hpp"

namespace engine {

std::optional<Aim> aim_of(const Walker& walker, Grid& grid) {
  Sight sight(walker.camera(), walker.physique.reach());
  for (Int3 before = sight.cell(); sight.advance() && !grid.stalled(); before = sight.cell()) {
    const Int3 cell = sight.cell();
    const Block cube = grid.cube(cell);
    if (grid.matter(cell) != kAir || type_of(cube) == blocks::kPortal || is_lava(cube)) {
      return Aim{cell, before};
    }
  }
  return std::nullopt;
}

Int3 cell_in_mid_air(const Walker& walker, int least_distance) {
  Sight sight(walker.camera(), std::max(walker.physique.reach() / 3, least_distance));
  while (sight.advance()) {
  }
  return sight.cell();
}

}  // namespace engine
