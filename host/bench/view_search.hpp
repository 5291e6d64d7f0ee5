// Looks for the views that are slowest to draw, among random cameras. The terrain is made on the
// host and the cycles are the cycle model's, so a thousand cameras take minutes.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/camera.hpp"
#include "engine/render/settings.hpp"
#include "sim/board_model.hpp"

namespace host {

struct TimedView {
  std::uint32_t seed;
  engine::Camera camera;
  std::uint32_t rays;
  std::uint32_t cycles;  // the raycaster's
};

// In the default terrain of the settings' seed, the slowest first. The cameras depend only on that
// seed: on foot, in the water and in the air, looking any way.
std::vector<TimedView> search_views(const engine::Settings& settings, const sim::BoardModel& board,
                                    unsigned cameras);

}  // namespace host
