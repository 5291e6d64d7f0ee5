#include "engine/play/tour.hpp"

#include <algorithm>

#include "engine/terrain/landscape.hpp"

namespace engine {
namespace {

constexpr int kTourBlocksPerSecond = 8;
constexpr int kClearance = 24;  // in blocks, which is above the trees
constexpr int kSurveyReach = 64, kSurveyStep = 16;
constexpr unsigned kTicksPerSurvey = 16;
constexpr int kTicksToEase = 64;
constexpr Angle kPitch = degrees(-15);
// Circles with a radius of about 460 and 40 blocks.
constexpr Angle kEndlessTurn = degrees(1) / kTicksPerSecond;
constexpr Angle kBoundedTurn = degrees(12) / kTicksPerSecond;

// `distance` along the level, in the direction in which the camera looks.
Camera ahead_of(Camera camera, std::int64_t distance) {
  constexpr int kSineBits = 30;
  camera.position.x += distance * sine(camera.yaw) >> kSineBits;
  camera.position.z -= distance * cosine(camera.yaw) >> kSineBits;
  camera.confine();
  return camera;
}

}  // namespace

void Tour::tick(const Terrain& terrain) {
  if (ticks_++ % kTicksPerSurvey == 0 && terrain.has_land()) survey(terrain);
  const bool endless = terrain.size == 0 && terrain.mode != TerrainMode::kNone;
  camera_.turn(endless ? kEndlessTurn : kBoundedTurn, (kPitch - camera_.pitch) / kTicksToEase);
  camera_.position.y += (wanted_y_ - camera_.position.y) / kTicksToEase;
  camera_ = ahead_of(camera_, kTourBlocksPerSecond * kOneBlock / kTicksPerSecond);
}

void Tour::survey(const Terrain& terrain) {
  const Landscape land(terrain);
  int highest = terrain.water_level;
  for (int distance = 0; distance <= kSurveyReach; distance += kSurveyStep) {
    const Int3 there = ahead_of(camera_, distance * kOneBlock).block();
    highest = std::max(highest, land.height(there.x, there.z) >> kHeightBits);
  }
  wanted_y_ = (highest + kClearance) * kOneBlock;
}

}  // namespace engine
