// Where plants have light enough.
#pragma once

#include <optional>

#include "engine/simulation/update_queue.hpp"

namespace engine {

class Lighting {
 public:
  // The sky lights a cell that has nothing opaque within so many blocks above it. Leaves, glass,
  // water and custom blocks let it through.
  static constexpr int kSkyReach = 48;
  // Anything that glows lights those in sight of it, up to so many blocks aside and below.
  static constexpr int kLampReach = 4;

  Lighting(Grid& grid, UpdateQueue& updates) : grid_(grid), updates_(updates) {}

  // For an update's handler, which pays for it. If the grid stalls, ask again.
  bool is_lit(const Int3& cell);

 private:
  bool is_opaque(const Int3& cell);
  bool sees_sky(const Int3& cell);
  bool sees_lamp(const Int3& cell);
  bool is_in_sight(const Int3& cell, const Int3& offset);

  Grid& grid_;
  UpdateQueue& updates_;
  // Of a question that has stalled. Both halves of it together might need too many chunks.
  std::optional<Int3> sunless_;
};

}  // namespace engine
