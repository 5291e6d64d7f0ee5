// The light of docs/design/light.md, worked out from nothing and one cell at a time. It sees the
// window only as the raycaster does, and shares no code with the firmware's.
#pragma once

#include <string>

#include "tests/engine/world.hpp"

namespace test {

struct LightCheck {
  // Of the cells that are not opaque.
  int shaded = 0, lamplit = 0, wrong = 0;
  std::string first_wrong;
};

// For a settled window whose coarsest ring has open sky over it.
LightCheck check_light(const World& world, const engine::Int3& eye, int rings, bool is_plain);

}  // namespace test
