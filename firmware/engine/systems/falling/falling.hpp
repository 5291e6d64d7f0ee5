// Blocks that come loose, fall and settle: docs/design/physics.md.
#pragma once

#include "engine/simulation/simulation.hpp"
#include "engine/systems/falling/blast.hpp"
#include "engine/systems/falling/collapse.hpp"
#include "engine/systems/falling/rubble.hpp"

namespace engine {

class Falling final : public System {
 public:
  explicit Falling(Simulation& simulation)
      : System(simulation, 1),
        simulation_(simulation),
        collapse_(simulation, rubble_, update_number(0)),
        rubble_(simulation, collapse_) {}

  // `outwards` is the step out of the face that was hit.
  void blast(const Int3& cell, const Int3& outwards) { blast_ = {cell, outwards}; }
  Rubble& rubble() { return rubble_; }
  std::span<const Body> bodies() const { return rubble_.bodies(); }

  void reset() override;
  void move() override;
  void hear(const Changed& changed) override;
  // Whether every block is in the grid, and is going to stay there.
  bool is_ready_to_leave() const override {
    return bodies().empty() && collapse_.idle() && blast_.is_over();
  }
  void add_to(Digest& digest) const override;

  // Its state is the last part of the record Key::game(0).
  void fields(auto&& visit) { visit(rubble_, collapse_); }
  bool valid() const;

 private:
  Simulation& simulation_;
  Collapse collapse_;
  Rubble rubble_;
  Blast blast_;
  bool bodies_moved_ = false;  // in this tick
};

}  // namespace engine
