// The light that the sun and the lamp throw on each face (docs/design/effects.md).
#pragma once

#include "sim/model/raycast/sun_rays.hpp"

namespace sim::raycast::inline PACKETS {

// From 0 to 255. Both are 0 unless the ray has met a face.
struct Lights {
  Vector sun, lamp;
};

void set_up_sun(const Settings& settings, Rays& rays);

// As if nothing were in the way. For each face that is lit by the light that casts shadows, it
// asks for a ray to the sun or launches one to the lamp.
void find_lights(const Settings& settings, const Events& events, Lights& lights,
                 SunQuestion& to_sun, Flight& to_lamp);

}  // namespace sim::raycast::inline PACKETS
