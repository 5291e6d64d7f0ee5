// Ambient occlusion: how much the blocks round a point hide the sky (docs/design/effects.md).
#pragma once

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

// From 0 to 192, in 256ths of the light. 0 unless the ray has hit a face.
void find_occlusion(const Space& space, const Events& events, Vector& occlusion);

}  // namespace sim::raycast::inline PACKETS
