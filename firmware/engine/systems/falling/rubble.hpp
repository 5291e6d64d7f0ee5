// The free blocks: how they leave the grid, meet one another and settle back into it. No block is
// made or lost on the way.
#pragma once

#include <optional>
#include <span>

#include "engine/simulation/simulation.hpp"
#include "engine/systems/falling/body.hpp"
#include "engine/systems/falling/collapse.hpp"

namespace engine {

class Rubble {
 public:
  static constexpr int kMostBodies = 96;

  // Landings are reported to `collapse`.
  Rubble(Simulation& simulation, Collapse& collapse)
      : simulation_(simulation),
        grid_(simulation.grid),
        collapse_(collapse),
        bodies_(simulation.entities) {}

  // Makes a body, at rest, of the block in a cell. Null if there is none, or no room for it.
  Body* loosen(const Int3& cell);
  // If the grid stalls, call it again.
  void tick();
  void clear() {
    bodies_.clear();
    next_.reset();
  }

  bool full() const { return bodies_.full(); }
  std::span<const Body> bodies() const { return bodies_.items(); }
  void add_to(Digest& digest) const { bodies_.add_to(digest); }
  void fields(auto&& visit) {
    bodies_.fields(visit, [&](Body& body) { body.fields(visit); });
  }

 private:
  // What a body's tick has done to built blocks.
  struct Loads {
    std::optional<Int3> struck;
    int impact = 0;
    std::optional<Int3> settled_in;
  };

  void jostle();
  bool has_come_to_rest(Body& body, Loads& loads);
  bool settle(Body& body, Loads& loads);
  bool put_back(const Body& body, const Int3& cell);

  Simulation& simulation_;
  Grid& grid_;
  Collapse& collapse_;
  unsigned ticks_ = 0;            // since there were no bodies
  std::optional<unsigned> next_;  // the body to move, in mid-tick
  Entities::Column<Body, kMostBodies> bodies_;
};

}  // namespace engine
