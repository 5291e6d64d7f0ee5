// A load for `voxbeam bench --changes`: cells that appear and vanish all over a box, for ever. It
// does nothing until it is started.
#pragma once

#include "engine/simulation/simulation.hpp"

namespace engine {

class Churn final : public System {
 public:
  static constexpr Int3 kBox{64, 32, 64};

  explicit Churn(Simulation& simulation);

  // So many cells change in each tick. The box is of whole chunks, below `eye` and towards -z.
  void start(unsigned per_tick, const Int3& eye);
  bool is_started() const { return started_; }
  void reset() override { started_ = false; }

 private:
  Verdict flip(const Update& update);
  void schedule_another();

  Simulation& simulation_;
  UpdateKind flip_;
  bool started_ = false;
  Int3 corner_;
  std::uint32_t count_ = 0;
};

}  // namespace engine
