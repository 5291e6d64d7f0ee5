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
  // In ticks. What has met nothing by then stops in the air.
  static constexpr int kLongestFall = 15 * kTicksPerSecond;
  static constexpr int kFastestSinking = kUnit / 12;  // in a fluid
  // An impact weighs as much as the body for each of this in its speed.
  static constexpr int kSpeedPerWeight = kUnit / 16;

  // Landings are reported to `collapse`.
  Rubble(Simulation& simulation, Collapse& collapse)
      : simulation_(simulation),
        grid_(simulation.grid),
        collapse_(collapse),
        bodies_(simulation.entities) {}

  // Makes a body, at rest, of the block in a cell. Null if there is none, or no room for it.
  Body* loosen(const Int3& cell);
  // Its two halves. The first leaves any water behind, and the second needs room.
  std::optional<Contents> take_out(const Int3& cell);
  Body& release(const Contents& contents, const Int3& cell);
  // Whether a block may come to rest there.
  bool is_free(const Int3& cell);
  bool put_back(Contents contents, const Int3& cell);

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
  // The first release had none, so they are stored apart.
  void coats(auto&& visit) {
    for (Body& body : bodies_.items()) {
      if (body.contents.custom) visit(body.contents.custom->coat);
    }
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

  Simulation& simulation_;
  Grid& grid_;
  Collapse& collapse_;
  unsigned ticks_ = 0;            // since there were no bodies
  std::optional<unsigned> next_;  // the body to move, in mid-tick
  Entities::Column<Body, kMostBodies> bodies_;
};

}  // namespace engine
