// Digging, placing, blasting and using along the line of sight.
#pragma once

#include <optional>

#include "engine/physics/walker.hpp"
#include "engine/play/bar.hpp"
#include "engine/systems/systems.hpp"

namespace engine {

class Hands {
 public:
  static constexpr unsigned kTicksPerRepeat = kTicksPerSecond / 4;

  // A control acts when it is pressed, and then again and again while it is held, but for
  // `use`. If the grid stalls, call it again.
  void tick(Controls controls, const Walker& walker, const Bar& bar, Systems& systems);
  // Whether that is going to dig, place or blast.
  bool are_due(Controls controls) const;

 private:
  void act(Controls controls, const Walker& walker, const Bar& bar, Systems& systems);
  void place_first_block(const Walker& walker, const Bar& bar, Simulation& simulation);

  Controls held_ = 0;
  unsigned ticks_held_ = 0;
  bool used_ = false;     // since that control was pressed
  int empty_chunks_ = 0;  // that have been found round a first block, in this tick
};

}  // namespace engine
