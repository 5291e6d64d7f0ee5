// The block that a player's hands and tools act on.
#pragma once

#include <optional>

#include "engine/physics/walker.hpp"

namespace engine {

struct Aim {
  Int3 cell;
  Int3 before;  // the cell that it is seen from
};

// Water is looked through, but not a portal.
std::optional<Aim> aim_of(const Walker& walker, Grid& grid);
// What stands in for that where nothing is in reach.
Int3 cell_in_mid_air(const Walker& walker, int least_distance = 2);

}  // namespace engine
