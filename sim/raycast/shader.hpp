// Turns the end of a ray into a pixel: block colour, face light, fog, sky and dither.
#pragma once

#include <cstdint>

#include "sim/raycast/traversal.hpp"

namespace sim::raycast {

// The RGB565 pixel at (x, y).
std::uint16_t shade(const Registers& registers, const Window& window, const Ray& ray,
                    const Ending& ending, unsigned x, unsigned y);

}  // namespace sim::raycast
