// How long the RTL takes over a frame, from what the model counted in each of its tiles. Times are
// in the raycaster's clocks. docs/reference/performance.md says how near they come.
#pragma once

#include <cstdint>

#include "sim/board_model.hpp"
#include "sim/model/raycast/raycast_model.hpp"

namespace sim::raycast {

double tile_cycles(const FrameCounts& tile, const BoardModel& board);
std::uint32_t estimate_cycles(const Picture& picture, const BoardModel& board);

}  // namespace sim::raycast
