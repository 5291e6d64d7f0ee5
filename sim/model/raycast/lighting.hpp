// The light that the sun and the lamp throw on each face (docs/design/effects.md).
#pragma once

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

// From 0 to 255. Both are 0 unless the ray has met a face.
struct Lights {
  Vector sun, lamp;
};

// As if nothing were in the way. It launches a ray from each lit face to the light that casts
// shadows.
void find_lights(const Settings& settings, const Events& events, Lights& lights, Flight& to_caster);

// Once those rays have flown.
INLINED void cast_shadows(const Settings& settings, const Flight& to_caster, Lights& lights) {
  (settings.lamp_casts ? lights.lamp : lights.sun) &= ~to_caster.is_blocked();
}

}  // namespace sim::raycast::inline PACKETS
