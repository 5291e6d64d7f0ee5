#include "engine/terrain/viewpoint.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/terrain/landscape.hpp"
#include "engine/terrain/probe.hpp"

namespace engine {
namespace {

constexpr int kPoints = 17;  // along each side of the map that is searched
constexpr int kPitch = 120;  // in blocks
constexpr int kStepsAhead = 4;

constexpr int block_of(int point) { return (point - kPoints / 2) * kPitch; }

// From the heights above the sea at the camera, and at each step ahead of it.
int beauty(const std::array<int, kStepsAhead + 1>& heights) {
  const int shore = -2 * std::abs(heights[0] - 16);
  const int lake = -4 * std::max(heights[1], -8);
  const int open_ground = -std::max(heights[2] - 20, 0);
  return shore + lake + open_ground + std::max(heights[3], heights[4]);
}

}  // namespace

[[gnu::cold]] Teleport overlook(const Terrain& terrain) {
  Teleport best{.camera = {.position = {0, 26 * kOneBlock, 0}, .pitch = degrees(-4)},
                .above_surface = true};
  // With no land, or too little of it to search, the origin will do.
  if (!terrain.has_land() || (terrain.size != 0 && terrain.size < kPoints * kPitch)) return best;

  const Landscape landscape(terrain);
  std::array<std::array<std::int16_t, kPoints>, kPoints> map;
  for (int z = 0; z < kPoints; ++z) {
    for (int x = 0; x < kPoints; ++x) {
      map[z][x] = static_cast<std::int16_t>(
          (landscape.height(block_of(x), block_of(z)) >> kHeightBits) - terrain.water_level);
    }
  }

  int best_beauty = INT_MIN;
  const auto on_map = [](int point) { return point >= 0 && point < kPoints; };
  for (unsigned eighths = 0; eighths < kHeadings.size(); ++eighths) {
    const Heading ahead = kHeadings[eighths];
    for (int z = 0; z < kPoints; ++z) {
      for (int x = 0; x < kPoints; ++x) {
        if (!on_map(x + kStepsAhead * ahead.x) || !on_map(z + kStepsAhead * ahead.z)) continue;
        std::array<int, kStepsAhead + 1> heights{};
        for (int i = 0; i <= kStepsAhead; ++i) heights[i] = map[z + i * ahead.z][x + i * ahead.x];
        // Best with the sun, which is in the south-east, behind the camera.
        int score = beauty(heights) - 12 * (2 * ahead.x + ahead.z);
        if (score <= best_beauty) continue;
        // Nor should a wood fill the foreground.
        score -= std::clamp(landscape.at(block_of(x), block_of(z)).forest, 0, 256) / 6;
        if (score <= best_beauty) continue;
        best_beauty = score;
        best.camera.position.x = block_of(x) * kOneBlock + kOneBlock / 2;
        best.camera.position.z = block_of(z) * kOneBlock + kOneBlock / 2;
        best.camera.yaw = static_cast<Angle>(eighths << 29);
      }
    }
  }
  return best;
}

Camera arrive(const Terrain& terrain, const Teleport& teleport) {
  Camera camera = teleport.camera;
  camera.confine();
  if (teleport.above_surface) {
    camera.position.y += Probe(terrain).surface(camera.block().x, camera.block().z) * kOneBlock;
    camera.confine();
  }
  return camera;
}

}  // namespace engine
