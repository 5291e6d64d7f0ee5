// The game's controls, as the keys, the wheel and the gamepad press them, spread over ticks. Every
// press gets a tick of its own, in order, however quickly they come.
#pragma once

#include <cstdlib>

#include "engine/base/camera.hpp"
#include "engine/base/list.hpp"

namespace engine {

class ControlQueue {
 public:
  // What is held from now on.
  void hold(Controls controls) { held_ = controls; }
  // These have gone down, and may be up again before the game has had them.
  void press(Controls controls) {
    if (controls != 0) presses_.add(controls);
  }
  // Notches are positive away from the player.
  void turn_wheel(int notches) {
    for (int left = std::abs(notches); left > 0 && !presses_.full(); --left) {
      press(notches > 0 ? control::kPrevious : control::kNext);
    }
  }

  // The controls for the next tick. One that is pressed again is first let go.
  Controls take() {
    Controls next = held_;
    for (const Controls waiting : presses_.items()) next &= ~waiting;
    if (!presses_.empty() && (presses_[0] & last_) == 0) next |= presses_.take_first();
    return last_ = next;
  }

 private:
  List<Controls, 64> presses_;
  Controls held_ = 0;
  Controls last_ = 0;
};

}  // namespace engine
