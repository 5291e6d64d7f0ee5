// The game's controls, as the keys, the wheel and the gamepad press them, spread over ticks. Every
// press gets a tick of its own, in order, however quickly they come.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <deque>

#include "engine/base/camera.hpp"

namespace host {

class ControlQueue {
 public:
  // What is held from now on.
  void hold(engine::Controls controls) { held_ = controls; }
  // These have gone down, and may be up again before the game has had them.
  void press(engine::Controls controls) {
    if (controls != 0 && presses_.size() < kLongest) presses_.push_back(controls);
  }
  // Notches are positive away from the player.
  void turn_wheel(int notches) {
    for (int left = std::abs(notches); left > 0 && presses_.size() < kLongest; --left) {
      press(notches > 0 ? engine::control::kPrevious : engine::control::kNext);
    }
  }

  // The controls for the next tick. One that is pressed again is first let go.
  engine::Controls take() {
    engine::Controls next = held_;
    for (const engine::Controls waiting : presses_) next &= ~waiting;
    if (!presses_.empty() && (presses_.front() & last_) == 0) {
      next |= presses_.front();
      presses_.pop_front();
    }
    return last_ = next;
  }

 private:
  static constexpr std::size_t kLongest = 64;

  std::deque<engine::Controls> presses_;
  engine::Controls held_ = 0;
  engine::Controls last_ = 0;
};

}  // namespace host
