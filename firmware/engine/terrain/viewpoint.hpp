// Places to look at a terrain from.
#pragma once

#include <array>

#include "engine/base/camera.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

struct Heading {
  int x;
  int z;
};
// Clockwise from north, an eighth of a turn apart.
inline constexpr std::array<Heading, 8> kHeadings{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

// A place in the air near the origin: if the land allows, over a shore, and facing a lake with
// mountains behind it.
Teleport overlook(const Terrain& terrain);

// The camera that a teleport asks for.
Camera arrive(const Terrain& terrain, const Teleport& teleport);

}  // namespace engine
