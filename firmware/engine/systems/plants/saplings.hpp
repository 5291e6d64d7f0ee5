// A sapling that has soil, light and room grows into one of the generator's trees, a layer at a
// time and round whatever is in the way.
#pragma once

#include <optional>

#include "engine/simulation/simulation.hpp"
#include "engine/systems/plants/lighting.hpp"
#include "engine/terrain/trees.hpp"

namespace engine {

class Saplings {
 public:
  // Until it grows, or tries again.
  static constexpr int kLeastTicks = 8 * kTicksPerSecond, kMostTicks = 16 * kTicksPerSecond;

  Saplings(Simulation& simulation, Lighting& lighting, std::uint8_t first_number);

  // For any cell.
  void notice(const Int3& cell, const Contents& contents);
  // For another terrain, whose trees have other sizes.
  void forget_shape() { shape_of_.reset(); }

 private:
  // The detail of a growing tree's update, whose cell is the foot of its trunk.
  struct Growth;

  bool has_soil_and_room(const Int3& cell);
  Verdict sprout(const Update& update);
  Verdict grow(const Update& update);

  Simulation& simulation_;
  Grid& grid_;
  Lighting& lighting_;
  UpdateKind sprout_;
  UpdateKind grow_;
  std::optional<unsigned> shape_of_;  // the species and size of the next
  TreeShape shape_;
};

}  // namespace engine
