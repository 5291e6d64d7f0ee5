// Travel between dimensions. A portal leads from dimension w to w ^ 1.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/play/player.hpp"

namespace engine {

// An odd dimension is kScale times smaller along x and z, and y becomes that of the surface. The
// players arrive in a portal, which leads back to the very one that they came by.
class Portals {
 public:
  static constexpr int kScale = 4;

  explicit Portals(Simulation& simulation) : simulation_(simulation) {}

  // When one of the players has just entered a portal, takes them all through it, once all that is
  // falling has landed and every change is saved. If the flash refuses those, they stay. The grid
  // stalls until that is over.
  void tick(std::span<Player> players);
  void forget() {
    last_ = {};
    stage_ = Stage::kWatching;
  }

  bool valid() const {
    return is_within(last_.from, kWorldReach) && is_within(last_.to, kWorldReach);
  }
  void fields(auto&& visit) {
    auto& [from, to, w] = last_;
    visit(from.x, from.y, from.z, to.x, to.y, to.z, w);
  }

 private:
  enum class Stage : std::uint8_t { kWatching, kSettling, kSaving, kFinding, kArriving };
  struct Journey {
    Int3 from;
    Int3 to;
    std::int32_t w = -1;  // that it led to
  };

  bool is_portal(const Int3& cell) {
    return type_of(simulation_.grid.cube(cell)) == blocks::kPortal;
  }
  std::optional<Int3> portal_touched(const Walker& walker);
  void watch(std::span<Player> players);
  void settle();
  void leave();
  void find_counterpart();
  void arrive(std::span<Player> players);

  Simulation& simulation_;
  Journey last_;
  Stage stage_ = Stage::kWatching;
  Int3 entered_;
  unsigned ticks_settling_ = 0;
  std::optional<Camera> surface_;  // on the other side
};

}  // namespace engine
