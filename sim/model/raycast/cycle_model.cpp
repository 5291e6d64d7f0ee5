#include "sim/model/raycast/cycle_model.hpp"

#include <algorithm>

namespace sim::raycast {

namespace {

double drawing_boxes(const FrameCounts& tile) { return 3.0 * tile.box_pixels; }

// The stages work side by side, so the slowest sets a tile's pace; but none of them keeps up its
// best while the others are busy. The factors are fitted to the RTL's counts.
double with_beams(const FrameCounts& tile, double lanes) {
  const double making_rays = 1.18 * tile.rays + 0.38 * tile.beam_passes;
  const double following =
      (1.07 * tile.passes + 0.86 * tile.shadow_passes + 0.87 * tile.shadow_rays) / lanes;
  const double shading = 0.97 * tile.events + 0.27 * tile.smoothed + 0.29 * tile.bounced +
                         14.0 * tile.scattered_in_shade;
  const double waiting = 5.48 * tile.scattered + 4.49 * tile.scattered_in_shade +
                         0.03 * (tile.events + tile.smoothed) + 0.41 * tile.bounced;
  return std::max({making_rays, following, shading, drawing_boxes(tile)}) + waiting;
}

double with_full_shader(const FrameCounts& tile, double lanes) {
  return std::max({3.1 * tile.events, 1.07 * tile.passes / lanes, drawing_boxes(tile)});
}

// It has few events under way, so each miss holds it up, and so does a pixel's second event.
double with_plain_shader(const FrameCounts& tile, double lanes) {
  const double shading = 6.0 * tile.events - 1.4 * tile.rays;
  return std::max({shading, 0.96 * tile.passes / lanes, drawing_boxes(tile)}) +
         17.0 * tile.scattered;
}

}  // namespace

double tile_cycles(const FrameCounts& tile, const BoardModel& board) {
  if (board.has_beams()) return with_beams(tile, board.lanes);
  const bool is_plain = !board.has(regs::raycaster::kEffectsTextures);
  return (is_plain ? with_plain_shader : with_full_shader)(tile, board.lanes);
}

std::uint32_t estimate_cycles(const Picture& picture, const BoardModel& board) {
  double cycles = 8000;  // for emptying the caches and filling the pipeline
  for (const FrameCounts& tile : picture.tiles) cycles += tile_cycles(tile, board);
  return static_cast<std::uint32_t>(cycles);
}

}  // namespace sim::raycast
