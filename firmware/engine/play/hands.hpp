// Digging, placing and blasting along the line of sight.
#pragma once

#include <optional>

#include "engine/play/bar.hpp"
#include "engine/play/physics.hpp"

namespace engine {

class Hands {
 public:
  static constexpr unsigned kTicksPerRepeat = kTicksPerSecond / 4;

  explicit Hands(Physics& physics) : physics_(physics) {}

  // A control acts when it is pressed, and then again and again while it is held.
  void tick(Controls controls, const Bar& bar);

 private:
  struct Aim {
    Int3 cell;
    Int3 before;  // the cell that it is seen from
  };

  std::optional<Aim> aim();
  void dig(const Int3& cell);
  void place(const Int3& cell, const Bar& bar, Block flags);
  void place_first_block(const Bar& bar);

  Physics& physics_;
  Controls held_ = 0;
  unsigned ticks_held_ = 0;
};

}  // namespace engine
