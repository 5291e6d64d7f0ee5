// Where to look from, and at what, to see the effect of one group of the generator's settings.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/camera.hpp"
#include "engine/terrain/terrain.hpp"

namespace game {

enum class Subject : std::uint8_t {
  kLandscape,
  kEdge,
  kCaves,
  kCliffs,
  kIslands,
  kTrees,
  kFlowers
};

// For a group of engine::for_each_limit().
Subject subject_of(std::string_view group);

struct Vantage {
  engine::Terrain terrain;  // cut open for caves, and in the mode that has islands for those
  engine::Camera camera;
};

// The place depends on the seed alone, so it stays put while the other settings change.
Vantage vantage_for(Subject subject, engine::Terrain terrain);

}  // namespace game
