// A flight that needs no pilot: a wide circle, well clear of the ground.
#pragma once

#include <cstdint>

#include "engine/base/camera.hpp"
#include "engine/terrain/terrain.hpp"

namespace engine {

class Tour {
 public:
  explicit Tour(const Camera& start) : camera_(start), wanted_y_(start.position.y) {}

  // Over a world with no generated land, it keeps its height.
  void tick(const Terrain& terrain);
  const Camera& camera() const { return camera_; }

 private:
  void survey(const Terrain& terrain);

  Camera camera_;
  std::int64_t wanted_y_;
  unsigned ticks_ = 0;
};

}  // namespace engine
