#include "sim/model/raycast/cycle_model.hpp"

#include <algorithm>

namespace sim::raycast {

// The stages work side by side, so the slowest sets a tile's pace. The factors are fitted to the
// RTL's counts for the benchmark's views.
double tile_cycles(const FrameCounts& tile, const BoardModel& board) {
  const double tracing = 1.07 * tile.passes / board.lanes;
  if (!board.effects) return std::max(3.0 * tile.events + 1.7 * tile.hits, tracing);
  const double shading = 3.0 * tile.events;
  const double shadows =
      tile.shadow_passes == 0 ? 0 : 0.526 * tile.shadow_passes + 0.2 * tile.events;
  const double fetching = 22.4 * tile.scattered;
  return std::max({shading, tracing, shadows, fetching}) + 3.7 * tile.scattered;
}

std::uint32_t estimate_cycles(const Picture& picture, const BoardModel& board) {
  double cycles = 8000;  // for emptying the caches and filling the pipeline
  for (const FrameCounts& tile : picture.tiles) cycles += tile_cycles(tile, board);
  return static_cast<std::uint32_t>(cycles);
}

}  // namespace sim::raycast
