// What grows: docs/design/nature.md. The leaves of a felled tree go with it, in systems/falling.
#pragma once

#include "engine/content/machines.hpp"
#include "engine/systems/plants/grass.hpp"
#include "engine/systems/plants/saplings.hpp"

namespace engine {

class Plants final : public System {
 public:
  explicit Plants(Simulation& simulation)
      : System(simulation, 9),
        simulation_(simulation),
        lighting_(simulation.grid, simulation.updates),
        grass_(simulation, lighting_, update_number(0)),
        saplings_(simulation, lighting_, update_number(2)) {}

  void reset() override { saplings_.forget_shape(); }
  void leave_dimension() override { reset(); }

  [[gnu::hot]] void hear(const Changed& changed) override {
    if (changed.cause == Cause::kFlow || differ_only_in_state(changed.before, changed.after))
      return;
    saplings_.notice(changed.cell, changed.after);
    grass_.hear(changed);
    if (changed.cause != Cause::kPlaced) return;
    const auto& [cube, custom] = changed.after;
    if (simulation_.grid.types()[custom ? custom->block : cube].emissive)
      grass_.light_up(changed.cell);
  }
  void find(const Int3& cell, const Contents& contents) override {
    saplings_.notice(cell, contents);
  }
  void find_cubes(const Int3& first, std::span<const Block, kChunkArea> layer) override {
    grass_.find(first, layer);
  }

 private:
  Simulation& simulation_;
  Lighting lighting_;
  Grass grass_;
  Saplings saplings_;
};

}  // namespace engine
