// The free blocks: how they leave the grid, meet one another and settle back into it. No block is
// made or lost on the way.
#pragma once

#include <span>

#include "engine/base/list.hpp"
#include "engine/physics/walker.hpp"
#include "engine/systems/falling/body.hpp"
#include "engine/systems/falling/stress.hpp"

namespace engine {

class Rubble {
 public:
  static constexpr int kMostBodies = 96;

  // Landings are reported to `stress`, and nothing settles where `player` is.
  Rubble(Grid& grid, Stress& stress, const Walker& player)
      : grid_(grid), stress_(stress), player_(player) {}

  // Makes a body, at rest, of the block in a cell. Null if there is none, or no room for it.
  Body* loosen(const Int3& cell);
  void tick();
  void clear() { bodies_.clear(); }

  bool full() const { return bodies_.full(); }
  std::span<const Body> bodies() const { return bodies_.items(); }
  void fields(auto&& visit) {
    bodies_.fields(visit, [&](Body& body) { body.fields(visit); });
  }

 private:
  void jostle();
  bool has_come_to_rest(Body& body);
  bool settle(Body& body);
  bool put_back(const Body& body, const Int3& cell);

  Grid& grid_;
  Stress& stress_;
  const Walker& player_;
  unsigned ticks_ = 0;  // since there were no bodies
  List<Body, kMostBodies> bodies_;
};

}  // namespace engine
