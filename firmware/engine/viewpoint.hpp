// Where a new game begins.
#pragma once

#include <cstdint>

#include "engine/messages.hpp"

namespace engine {

// A place near the origin with a view: if the land allows, from a shore, across a lake, towards
// mountains. The camera is low enough to see the ground within `view` blocks.
Teleport starting_view(std::uint32_t seed, int view);

// The camera that a teleport asks for.
Camera arrive(std::uint32_t seed, const Teleport& teleport);

}  // namespace engine
