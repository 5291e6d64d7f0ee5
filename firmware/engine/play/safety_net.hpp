// Brings back a player who falls into the void.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/sight.hpp"
#include "engine/physics/walker.hpp"
#include "engine/simulation/simulation.hpp"

namespace engine {

// They return to the last ground that they stood on, or beside it. If there is none, they go to
// what a new player sees first. If that is nothing, they fly.
class SafetyNet {
 public:
  // After the walker's tick. If the grid stalls, call it again.
  void tick(Walker& walker, Simulation& simulation);

 private:
  // Each of the searches may cross more chunks than can be open, and so keeps its place.
  enum class Stage : std::uint8_t { kWatching, kUnderfoot, kRoundFooting, kBeginning, kAlongSight };

  // Each returns the stage to go to, which counts only if the grid has not stalled.
  Stage watch(const Walker& walker, const World& world);
  Stage search_underfoot(const Walker& walker, Simulation& simulation);
  Stage search_round_footing(Walker& walker, Simulation& simulation);
  Stage go_to_beginning(Walker& walker, Simulation& simulation);
  Stage search_along_sight(Walker& walker, Grid& grid);

  Stage stage_ = Stage::kWatching;
  int tried_ = 0;  // cells, in this stage
  std::optional<Teleport> beginning_;
  std::optional<Sight> sight_;

  std::optional<Position> footing_;
  int footing_dimension_ = 0;
  unsigned ticks_falling_ = 0;
};

}  // namespace engine
