// The noises of a player's own feet.
#pragma once

#include "engine/physics/walker.hpp"
#include "engine/simulation/simulation.hpp"

namespace engine::sound {

class Footsteps {
 public:
  // After each of the walker's ticks. It looks only at chunks which that has just used.
  void tick(const Walker& walker, Simulation& simulation);

 private:
  Vector<std::int64_t> last_{};
  unsigned walked_ = 0;  // since the last step, in 1/256 of a block
  unsigned ticks_falling_ = 0;
  bool is_wet_ = false;
  Block ground_ = kAir;  // that they last stood right over
};

}  // namespace engine::sound
