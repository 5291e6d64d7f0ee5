#include "engine/base/sight.hpp"

#include <cstdlib>

namespace engine {

Sight::Sight(const Camera& camera, int reach) : reach_(reach * kOneBlock) {
  const auto axis = [](std::int64_t position, std::int64_t direction) {
    const std::int64_t within = position & (kOneBlock - 1);
    return Axis{static_cast<int>(position >> kPositionFractionBits), direction < 0 ? -1 : 1,
                std::abs(direction), direction < 0 ? within : kOneBlock - within};
  };
  const std::int64_t level = cosine(camera.pitch);
  axes_ = {axis(camera.position.x, sine(camera.yaw) * level >> 30),
           axis(camera.position.y, sine(camera.pitch)),
           axis(camera.position.z, -(cosine(camera.yaw) * level >> 30))};
}

// A face is gap / speed away. Those are compared by cross-multiplying, which is exact.
bool Sight::advance() {
  Axis* nearest = axes_.data();
  for (Axis& axis : axes_) {
    if (axis.gap * nearest->speed < nearest->gap * axis.speed) nearest = &axis;
  }
  if (nearest->gap << 30 > reach_ * nearest->speed) return false;
  nearest->cell += nearest->step;
  nearest->gap += kOneBlock;
  return true;
}

}  // namespace engine
