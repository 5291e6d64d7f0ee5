// Where a new game begins.
#pragma once

#include "engine/base/camera.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

// Open ground with the overlook()'s view, for an eye this high above it, in 1 / kOneBlock.
Teleport starting_place(const Terrain& terrain, int eye);

}  // namespace engine
