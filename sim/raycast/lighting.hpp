// The light that the sun and the lamp throw on each face (docs/effects.md).
#pragma once

#include "sim/raycast/traversal.hpp"

namespace sim::raycast {

// From 0 to 255. Both are 0 unless the ray has met a face.
struct Lights {
  Vector sun, lamp;
};

// Returns the passes that shadow rays took.
std::uint32_t find_lights(const Settings& settings, const Window& window, const Events& events,
                          Lights& lights);

}  // namespace sim::raycast
