// One player: an entity with a body, a bar and hands.
#pragma once

#include "engine/physics/walker.hpp"
#include "engine/play/hands.hpp"
#include "engine/play/safety_net.hpp"

namespace engine {

struct Player {
  // The world acts within this many blocks of each player's feet, along every axis.
  static constexpr unsigned kWakingReach = 80;

  Walker walker;
  Bar bar;
  Keys keys;  // of the tick that is under way
  Hands hands;
  SafetyNet safety_net;
  bool portals_armed = false;  // a portal that they have been put in must first be left

  bool reaches_into(const Int3& cell) const { return walker.reaches_into(cell); }
  bool keeps_awake(const Int3& cell) const {
    return are_within(cell, walker.feet().cell(), kWakingReach);
  }
  void add_to(Digest& digest) const { walker.add_to(digest); }
};

}  // namespace engine
