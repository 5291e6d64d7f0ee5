#include "sim/model/raycast/lighting.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

// The cosine of the angle at which light from there meets the face; 0 from behind it.
INLINED Vector facing(const Events& events, const Headings& towards) {
  return events.normal(towards.advance) >> 10 & (events.positive ^ events.normal(towards.negative));
}

INLINED Headings towards_sun(const Settings& settings) {
  Headings sun{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    sun.negative[axis] = all_if(settings.sun_negative[axis]);
    sun.advance[axis] = all(settings.sun[axis]);
  }
  return sun;
}

// Ripples blur what falls on water: four texels share their light, and one ray to the sun.
INLINED Triple blurred_front(const Events& events) {
  const Vector low_bit = events.enters & ~events.in_design & 1;
  const auto along = [&](unsigned axis) INLINED_LAMBDA {
    return events.front[axis] & ~(low_bit & ~events.is_across(axis));
  };
  return {along(kX), along(kY), along(kZ)};
}

// From the middle of a texel to the lamp, which is at a corner of one. So it is never 0 long.
struct LampView {
  Headings towards{};
  Vector range{};  // in half texels
  Mask in_reach{};

  INLINED LampView(const Settings& settings, const Triple& texel) {
    Triple magnitude, scaled;  // in half texels; Q1.17
    Vector bits{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Vector offset = settings.lamp_texel[axis] + ~texel[axis];
      towards.negative[axis] = bit_of(offset, 15);
      magnitude[axis] = ((offset ^ towards.negative[axis]) << 1 | 1) & kTexelMask;
      bits |= magnitude[axis];
    }
    in_reach = less(bits, 4096);
    const Vector shift = 16 - (logarithm(bits & 4095) >> 4);  // the longest becomes 0.5 to 1
    for (unsigned axis = 0; axis < 3; ++axis) scaled[axis] = (magnitude[axis] & 4095) << shift;
    normalize(scaled, Precision::kFine, towards);
    for (unsigned axis = 0; axis < 3; ++axis) {
      range += (magnitude[axis] & 4095) * (towards.advance[axis] >> 6);
    }
    range >>= 12;
  }

  INLINED Vector strength(const Settings& settings) const {
    const Vector left = not_negative(255 - (range * settings.lamp_fade >> 10)) & in_reach;
    return left * left >> 8;
  }
};

}  // namespace

FOR_EACH_CPU void set_up_sun(const Settings& settings, Rays& rays) {
  set_up(towards_sun(settings), rays);
}

FOR_EACH_CPU void find_lights(const Settings& settings, const Events& events, Lights& lights,
                              SunQuestion& to_sun, Flight& to_lamp) {
  const Mask wanted = events.has_face();
  const Triple front = any(events.enters) ? blurred_front(events) : events.front;
  const auto from_sun = [&](unsigned axis) INLINED_LAMBDA {
    return (events.positive ^ all_if(settings.sun_negative[axis])) & settings.sun[axis] >> 10;
  };
  lights = {events.normal({from_sun(kX), from_sun(kY), from_sun(kZ)}) & wanted, Vector{}};
  if (settings.shadows && !settings.lamp_casts) {
    to_sun.wanted = ~is_zero(lights.sun);
    to_sun.texel = front;
    to_sun.ring = events.front_ring();
  }
  if (!settings.lamp) return;

  const LampView lamp(settings, front);
  lights.lamp = lamp.strength(settings) * facing(events, lamp.towards) >> 8 & wanted;
  const Mask lit = ~is_zero(lights.lamp);
  if (!settings.shadows || !settings.lamp_casts || !any(lit)) return;
  Rays rays;
  set_up(lamp.towards, rays);
  launch(settings, shadow_course(settings, front, events.front_ring(), lamp.range >> 1), rays, lit,
         to_lamp);
}

}  // namespace sim::raycast::inline PACKETS
