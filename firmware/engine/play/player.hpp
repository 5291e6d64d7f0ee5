// One player: an entity with a body, a bar and hands.
#pragma once

#include "engine/physics/walker.hpp"
#include "engine/play/hands.hpp"
#include "engine/play/safety_net.hpp"

namespace engine {

struct Player {
  // The world acts within this many blocks of each player's feet, along every axis.
  static constexpr unsigned kWakingReach = 80;
  static constexpr unsigned kTicksToSettle = kTicksPerSecond / 4;

  Walker walker;
  Bar bar;
  Keys keys;  // of the tick that is under way
  Hands hands;
  SafetyNet safety_net;
  bool portals_armed = false;  // a portal that they have been put in must first be left
  std::uint8_t seat = 0;       // the owner's is 0
  // Another machine moves them. The tick waits for no chunk that only they need.
  bool is_remote = false;
  unsigned ticks_since_jump = kTicksToSettle;
  Character look;  // as the owner sees them, which is smoothly

  bool has_settled() const { return ticks_since_jump == kTicksToSettle; }
  // As they are now.
  Character character() const {
    const Posture posture = walker.posture();
    return {.feet = posture.feet.in_world(),
            .breed = static_cast<std::uint8_t>(kFirstPlayerBreed + seat),
            .yaw = static_cast<std::uint8_t>(posture.yaw >> 24),
            .nod = static_cast<std::int8_t>(posture.pitch >> 25),
            .motion = posture.motion,
            .crouches = posture.crouches};
  }
  bool reaches_into(const Int3& cell) const { return walker.reaches_into(cell); }
  bool keeps_awake(const Int3& cell) const {
    return are_within(cell, walker.feet().cell(), kWakingReach);
  }
  void add_to(Digest& digest) const { walker.add_to(digest); }
};

}  // namespace engine
