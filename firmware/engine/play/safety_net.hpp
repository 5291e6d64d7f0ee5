// Brings back a player who falls into the void.
#pragma once

#include <optional>

#include "engine/play/physics.hpp"

namespace engine {

// They return to the last ground that they stood on, or beside it. If there is none, they go to
// what a new player sees first. If that is nothing, they fly.
class SafetyNet {
 public:
  SafetyNet(World& world, Physics& physics) : world_(world), physics_(physics) {}

  // After the player's tick.
  void tick();
  // For a player who has been put somewhere.
  void forget();

 private:
  bool stand_at(const Position& feet);
  bool stand_on(const Int3& cell);
  bool return_to_footing();
  void return_to_beginning();

  World& world_;
  Physics& physics_;
  std::optional<Position> footing_;
  int footing_dimension_ = 0;
  unsigned ticks_falling_ = 0;
};

}  // namespace engine
