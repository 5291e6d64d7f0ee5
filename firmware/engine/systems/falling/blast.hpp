// Throws the blocks round a cell. It takes a layer in each tick, from the top down, so that no
// tick is long and each layer has room to rise.
#pragma once

#include "engine/systems/falling/rubble.hpp"

namespace engine {

class Blast {
 public:
  static constexpr int kRadius = 3;

  Blast() = default;  // one that is over
  // `outwards` is the step out of the face that was hit.
  Blast(const Int3& cell, const Int3& outwards)
      : cell_(cell), outwards_(outwards), layer_(kRadius) {}

  bool is_over() const { return layer_ < -kRadius; }
  // If the grid stalls, call it again.
  void tick(Simulation& simulation, Rubble& rubble, Collapse& collapse);

 private:
  Int3 cell_;
  Int3 outwards_;
  int layer_ = -kRadius - 1;  // the next, counted up from the cell
  int tried_ = 0;             // cells of that layer
  bool thrown_ = false;       // any of them
};

}  // namespace engine
