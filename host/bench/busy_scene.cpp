#include "host/bench/busy_scene.hpp"

#include <vector>

#include "host/run/import.hpp"
#include "sim/embed.hpp"

EMBED_FILE(busy_scene)

namespace host {
namespace {

// The scene's lowest corner, and where that goes. examples/tour/tour.mk has the second too.
constexpr engine::Int3 kSceneCorner{-22, -5, -49}, kCornerInWorld{-636, 29, -305};

}  // namespace

world::Reader BusyScene::world() { return scene_in_terrain(busy_scene(), kCornerInWorld); }

engine::Int3 BusyScene::in_world(const engine::Int3& cell) {
  return {cell.x - kSceneCorner.x + kCornerInWorld.x, cell.y - kSceneCorner.y + kCornerInWorld.y,
          cell.z - kSceneCorner.z + kCornerInWorld.z};
}

engine::Teleport BusyScene::start() {
  using engine::kOneBlock;
  const auto [x, y, z] = in_world({0, 5, 3});
  return {{{x * kOneBlock + kOneBlock / 2, y * kOneBlock + kOneBlock / 4,
            z * kOneBlock + kOneBlock / 2}}};
}

std::span<const BusyScene::Cue> BusyScene::cues() {
  static const std::vector<Cue> all = [] {
    using namespace engine::control;
    using engine::degrees;
    std::vector<Cue> cues{
        {0.0, {.controls = kDig, .turn_right = degrees(24), .turn_up = degrees(-17)}},
        {0.1, {.controls = slot(kSlots - 1), .turn_right = degrees(-52), .turn_up = degrees(11)}},
        {0.5, {.controls = kPlace}},
        {0.6, {.turn_right = degrees(28)}}};
    for (int pace = 0; pace < 4 * (kSeconds - 1); ++pace) {
      cues.push_back({1 + pace / 4.0, {.controls = pace % 2 == 0 ? kRight : kLeft}});
    }
    return cues;
  }();
  return all;
}

}  // namespace host
