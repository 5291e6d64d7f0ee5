// Turns the mouse's movements, which arrive as angles, into steps across a grid.
#pragma once

#include "engine/base/camera.hpp"
#include "game/insets/canvas.hpp"

namespace game {

class Pointer {
 public:
  void move(engine::Angle rightwards, engine::Angle upwards) {
    moved_ = {moved_.x + rightwards / kFineness, moved_.y - upwards / kFineness};
  }
  // The whole steps since the last call, to the right and down.
  Point take_steps(engine::Angle per_step) {
    const int step = per_step / kFineness;
    const Point steps{moved_.x / step, moved_.y / step};
    moved_ = {moved_.x % step, moved_.y % step};
    return steps;
  }
  void forget() { moved_ = {}; }

 private:
  static constexpr int kFineness = 1 << 16;

  Point moved_{};
};

}  // namespace game
