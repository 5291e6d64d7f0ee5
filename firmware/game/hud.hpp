// The crosshair, and the bar at the foot of the screen.
#pragma once

#include <optional>

#include "engine/physics/walker.hpp"
#include "engine/play/bar.hpp"

namespace game {

class Hud {
 public:
  struct State {
    engine::Bar bar;
    engine::Gait gait;
    int dimension;
    bool aiming;

    friend bool operator==(const State&, const State&) = default;
  };

  // Writes nothing unless the state has changed. A menu that closes must have been erased by now.
  void show(const State& state);

 private:
  std::optional<State> shown_;
};

}  // namespace game
