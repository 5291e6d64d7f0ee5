// Travel between dimensions. A portal leads from dimension w to w ^ 1.
#pragma once

#include <optional>

#include "engine/play/physics.hpp"

namespace engine {

// An odd dimension is kScale times smaller along x and z, and y becomes that of the surface. The
// player arrives in a portal, which leads back to the very one that they came by.
class Portals {
 public:
  static constexpr int kScale = 4;

  Portals(World& world, Physics& physics, Waiter& waiter)
      : world_(world), physics_(physics), waiter_(waiter) {}

  // Takes the player through a portal that they have just entered, once all that is falling has
  // landed and every edit is saved. If the flash refuses them, the player stays.
  void tick();
  // For a player who has been put somewhere: a portal there must first be left.
  void disarm() { armed_ = false; }
  void forget() { last_ = {}; }

  bool valid() const {
    return is_within(last_.from, kWorldReach) && is_within(last_.to, kWorldReach);
  }
  void fields(auto&& visit) {
    auto& [from, to, w] = last_;
    visit(from.x, from.y, from.z, to.x, to.y, to.z, w);
  }

 private:
  struct Journey {
    Int3 from;
    Int3 to;
    std::int32_t w = -1;  // that it led to
  };

  bool is_portal(const Int3& cell) { return type_of(physics_.grid.cube(cell)) == blocks::kPortal; }
  std::optional<Int3> portal_touched();
  bool leave_for(int w);
  Int3 counterpart_of(const Int3& cell);
  void arrive(const Int3& cell);

  World& world_;
  Physics& physics_;
  Waiter& waiter_;
  Journey last_;
  bool armed_ = false;
};

}  // namespace engine
