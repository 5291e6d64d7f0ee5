// Decides what to dig, place, blast and use, along the line of sight.
#pragma once

#include "engine/physics/walker.hpp"
#include "engine/play/bar.hpp"
#include "engine/play/deed.hpp"

namespace engine {

class Hands {
 public:
  static constexpr unsigned kTicksPerRepeat = kTicksPerSecond / 4;

  // A control acts when it is pressed, and then again and again while it is held, but for
  // `use`. If the grid stalls, call it again.
  void tick(Controls controls, const Walker& walker, const Bar& bar, Simulation& simulation,
            Doer& doer);
  // Whether that is going to dig, place or blast.
  bool are_due(Controls controls) const;

 private:
  std::optional<Deed> choose(Controls controls, const Walker& walker, const Bar& bar,
                             Simulation& simulation);
  std::optional<Deed> choose_first_block(const Walker& walker, const Bar& bar, Grid& grid);

  Controls held_ = 0;
  unsigned ticks_held_ = 0;
  bool used_ = false;     // since that control was pressed
  int empty_chunks_ = 0;  // that have been found round a first block, in this tick
};

}  // namespace engine
