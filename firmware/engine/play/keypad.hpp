// Tells presses from holds.
#pragma once

#include "engine/base/camera.hpp"

namespace engine {

// The controls in one tick.
struct Keys {
  Controls held = 0;
  Controls pressed = 0;   // since the tick before
  Controls repeated = 0;  // the same, and then again and again after a pause

  bool has_pressed(Controls any) const { return (pressed & any) != 0; }
};

class Keypad {
 public:
  Keys tick(Controls controls) {
    ignored_ &= controls;
    controls &= ~ignored_;
    const Controls pressed = controls & ~held_;
    ticks_ = pressed != 0 ? 0 : ticks_ + 1;
    held_ = controls;
    return {controls, pressed, ticks_ >= kPause && ticks_ % kPeriod == 0 ? controls : pressed};
  }
  // Until they are let go, so that what closes a menu does not go on to dig.
  void ignore_held() { ignored_ |= held_; }

 private:
  static constexpr unsigned kPause = 20, kPeriod = 4;  // in ticks

  Controls held_ = 0;
  Controls ignored_ = 0;
  unsigned ticks_ = 0;  // since the last press
};

}  // namespace engine
