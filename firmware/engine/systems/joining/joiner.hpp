// Joins what the player places to its neighbours, and lets go of what they dig.
#pragma once

#include "engine/simulation/simulation.hpp"

namespace engine {

class Joiner final : public System {
 public:
  explicit Joiner(Simulation& simulation);

  void hear(const Changed& changed) override;

 private:
  Verdict look_round(const Update& update);
  Verdict reshape(const Update& update);
  void climb_steps(const Int3& cell);

  Simulation& simulation_;
  UpdateKind changed_;  // the detail has the design that was there, and above it the one that is
  UpdateKind reshape_;  // the detail is the side that has changed, or any larger number for all
};

}  // namespace engine
