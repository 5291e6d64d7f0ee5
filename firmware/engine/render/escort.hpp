// A load for the benchmark: boxes that tumble in plain sight, wherever the camera goes.
#pragma once

#include <cstdint>
#include <span>

#include "engine/render/boxes.hpp"

namespace engine {

// Each is a block, 6 to 21 blocks ahead. They are spread over the picture.
void place_escort(const Camera& camera, std::uint32_t tick, std::span<Box> boxes);
// Where that animal of an escort is let loose: in rows of six, from 6 blocks ahead.
Int3 cell_of_escort(const Camera& camera, int animal);

}  // namespace engine
