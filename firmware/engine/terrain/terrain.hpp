// All that the generator needs to know about one dimension of one world.
#pragma once

#include <cstdint>

#include "engine/base/noise.hpp"
#include "engine/base/vector.hpp"
#include "engine/content/world_settings.hpp"

namespace engine {

// The cells from `first` up to but not including `end`.
struct Range {
  int first = 0;
  int end = 0;

  constexpr bool empty() const { return first >= end; }
  constexpr bool has(int at) const { return at >= first && at < end; }
  friend bool operator==(const Range&, const Range&) = default;
};

struct Terrain : TerrainSettings {
  std::uint32_t seed = kDefaultSeed;
  std::uint32_t size = 0;  // as in WorldSettings

  // The default terrain, which is what a seed alone stands for.
  constexpr Terrain(std::uint32_t world_seed = kDefaultSeed) : seed(world_seed) {}
  constexpr Terrain(const WorldSettings& world, std::uint32_t w)
      : TerrainSettings(world.dimensions[w < WorldSettings::kDimensions ? w : 0]),
        seed(w == 0 ? world.seed : derive_seed(~world.seed, w)),
        size(world.size) {}

  // Whether it is built on a map of heights.
  constexpr bool has_land() const { return mode == TerrainMode::k2d || mode == TerrainMode::kBoth; }
  // The first cell of a ring above the water.
  constexpr int sea(int ring) const { return (water_level + (1 << ring) / 2) >> ring; }
  // Which of the 16 cells of a ring from `corner`, along x or z, have terrain.
  constexpr Range inside(int corner, int ring) const {
    if (mode == TerrainMode::kNone) return {};
    if (size == 0) return {0, 16};
    const int first = -static_cast<int>(size / 2), last = static_cast<int>((size - 1) / 2);
    const auto clamp = [corner](int cell) {
      return cell <= corner ? 0 : cell >= corner + 16 ? 16 : cell - corner;
    };
    return {clamp(first >> ring), clamp((last >> ring) + 1)};
  }
  constexpr bool covers(int x, int z) const { return inside(x, 0).has(0) && inside(z, 0).has(0); }

  friend bool operator==(const Terrain&, const Terrain&) = default;
};

}  // namespace engine
