// The light on cells that have a normal of their own (docs/design/light.md).
#pragma once

#include "sim/model/raycast/material.hpp"

namespace sim::raycast::inline PACKETS {

struct Rounding {
  Mask applies;
  Vector sky, sun;  // in place of the face's
};

void find_rounding(const Settings& settings, const Window& window, const Events& events,
                   const Materials& materials, Rounding& rounding);

}  // namespace sim::raycast::inline PACKETS
