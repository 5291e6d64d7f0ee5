// What a player's hands and tools act on.
#pragma once

#include <optional>

#include "engine/physics/walker.hpp"

namespace engine {

struct Aim {
  Int3 cell;
  Int3 before;  // the cell that it is seen from
};

// Water is looked through, but not a portal.
bool can_be_aimed_at(const Int3& cell, Grid& grid);
std::optional<Aim> aim_of(const Walker& walker, Grid& grid);
// How far along the line of sight a character is met, in blocks, if it is.
std::optional<int> distance_to(const Character& character, const Figure& figure,
                               const Walker& walker);
// What stands in for that where nothing is in reach.
Int3 cell_in_mid_air(const Walker& walker, int least_distance = 2);

}  // namespace engine
