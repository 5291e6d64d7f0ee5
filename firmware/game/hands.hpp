// Digging and placing along the line of sight. It touches no hardware, so the host can use it too.
#pragma once

#include "engine/sight.hpp"
#include "engine/world.hpp"

namespace game {

class Hands {
 public:
  static constexpr int kReach = 16;  // in blocks
  static constexpr unsigned kTicksPerRepeat = engine::kTicksPerSecond / 4;
  static constexpr engine::Block kHeld = engine::blocks::kBrick | engine::kBuilt;

  // A control acts when it is pressed, and then again and again while it is held.
  void tick(engine::Controls controls, const engine::Camera& camera) {
    controls &= engine::control::kDig | engine::control::kPlace;
    if (controls != held_) ticks_held_ = 0;
    held_ = controls;
    if (ticks_held_++ % kTicksPerRepeat != 0 || controls == 0 || action_ != 0) return;
    action_ = controls;
    aim_ = camera;
  }

  // Returns false while the last action is waiting for the world.
  bool finish(engine::World& world) {
    if (action_ != 0 && act(world)) action_ = 0;
    return action_ == 0;
  }

 private:
  // Water is looked through. Nothing is placed on the eye itself.
  bool act(engine::World& world) const {
    engine::Sight sight(aim_, kReach);
    const auto set = [&](engine::Int3 cell, engine::Block block) {
      return world.set(cell, {block}) != engine::EditResult::kNotYet;
    };
    for (engine::Int3 before = sight.cell(); sight.advance(); before = sight.cell()) {
      const std::optional<engine::Contents> seen = world.get(sight.cell());
      if (!seen) return false;
      const bool solid = world.catalogue().types.kind_of(seen->cube) == engine::Kind::kSolid;
      if (!solid && !seen->custom) continue;
      if ((action_ & engine::control::kDig) != 0)
        return set(sight.cell(), solid ? engine::kAir : seen->cube);
      return before == aim_.block() || set(before, kHeld);
    }
    return true;
  }

  engine::Controls held_ = 0;
  unsigned ticks_held_ = 0;
  engine::Controls action_ = 0;
  engine::Camera aim_;
};

}  // namespace game
