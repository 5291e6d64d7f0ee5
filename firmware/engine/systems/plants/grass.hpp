// Grass spreads to the bare earth round it, if that is lit.
#pragma once

#include "engine/simulation/simulation.hpp"
#include "engine/systems/plants/lighting.hpp"

namespace engine {

class Grass {
 public:
  // From one block to the next.
  static constexpr int kLeastTicks = 4 * kTicksPerSecond, kMostTicks = 12 * kTicksPerSecond;

  Grass(Simulation& simulation, Lighting& lighting, std::uint8_t first_number);

  void hear(const Changed& changed);
  // A lamp has been placed there.
  void light_up(const Int3& cell);
  void find(const Int3& first, std::span<const Block, kChunkArea> layer);

 private:
  void look_round(const Int3& cell);
  Verdict sow(const Update& update);
  Verdict grow(const Update& update);
  bool is_bare_earth(const Int3& cell);
  Block grass_near(const Int3& cell);

  Simulation& simulation_;
  Grid& grid_;
  Lighting& lighting_;
  UpdateKind sow_;   // finds the earth round a cell that has grass near it
  UpdateKind grow_;  // its detail is the type of that grass
};

}  // namespace engine
