#include "sim/model/raycast/cycle_model.hpp"

#include <algorithm>

namespace sim::raycast {

// The stages work side by side, so the slowest sets a tile's pace. The factors are fitted to the
// RTL's counts for the benchmark's views.
double tile_cycles(const FrameCounts& tile, const BoardModel& board) {
  const double shading = 3.0 * tile.events;
  const double tracing = 1.04 * tile.passes / board.lanes;
  const double shadows = 0.55 * tile.shadow_passes;
  const double fetching = 20.5 * tile.scattered;
  return std::max({shading, tracing, shadows, fetching}) + 3.56 * tile.scattered;
}

std::uint32_t estimate_cycles(const Picture& picture, const BoardModel& board) {
  double cycles = 3700;  // for emptying the caches and filling the pipeline
  for (const FrameCounts& tile : picture.tiles) cycles += tile_cycles(tile, board);
  return static_cast<std::uint32_t>(cycles);
}

}  // namespace sim::raycast
