// Where a new game begins.
#pragma once

#include "engine/messages.hpp"
#include "engine/terrain.hpp"

namespace engine {

// A place near the origin with a view: if the land allows, from a shore, across a lake, towards
// mountains. The camera is low enough to see the ground within `view` blocks.
Teleport starting_view(const Terrain& terrain, int view);

// The camera that a teleport asks for.
Camera arrive(const Terrain& terrain, const Teleport& teleport);

}  // namespace engine
