// Follows rays through the window, from one change of substance to the next.
//
// The answer is defined by the order in which a ray crosses the grid's planes, and does not depend
// on how much empty space each pass skips (docs/raycaster.md). This model skips as a lane does.
#pragma once

#include <cstdint>

#include "sim/raycast/ray.hpp"
#include "sim/raycast/window.hpp"

namespace sim::raycast {

// The axis of the last plane that a ray crossed. Of two planes equally far, X comes first.
enum Plane : std::uint32_t { kNoPlane, kPlaneX, kPlaneY, kPlaneZ };

// What has happened to each ray. At most one of the first four holds; with none, it ended earlier.
struct Events {
  Mask escapes, hits;   // these end the ray
  Mask enters, leaves;  // water or glass
  Mask wet;             // the ray was in water or glass until here
  // These mean nothing for a ray that escapes.
  Vector distance;  // in blocks, Q10.8
  Vector plane;     // kNoPlane: the ray starts here
  Mask positive;    // the face looks up its axis
  Vector ring;
  Triple texel;
  Triple within;  // the texel, in eighths of it
  Mask in_design;
  Vector variant;

  INLINED Mask has_material() const { return hits | enters; }
  INLINED Mask has_face() const { return has_material() & ~equal(plane, kNoPlane); }
  INLINED Mask is_across(unsigned axis) const { return equal(plane, kPlaneX + axis); }

  // Of three numbers, the one for the axis that the face looks along, and those for the two that
  // lie in it. On a side face, v is up.
  INLINED Vector normal(const Triple& v) const {
    return select(is_across(kX), v[kX], select(is_across(kY), v[kY], v[kZ]));
  }
  INLINED Vector u(const Triple& v) const { return select(is_across(kX), v[kZ], v[kX]); }
  INLINED Vector v(const Triple& v) const { return select(is_across(kY), v[kZ], v[kY]); }

  // The texel that the ray came from.
  INLINED Triple front() const {
    Triple from;
    for (unsigned axis = 0; axis < 3; ++axis) {
      from[axis] = (texel[axis] + (is_across(axis) & (~positive | 1))) & kTexelMask;
    }
    return from;
  }
};

// Where rays start and give up.
struct Course {
  Triple origin;     // in 1/128 block
  Vector ring;       // to start in
  Vector limit;      // a distance in texels
  Vector headroom;   // texels that the ray may climb
  bool for_shadows;  // then water and glass make no events
};

// A packet of rays under way. They all start as zeros, but for `flying`.
struct Flight {
  Mask flying;
  Triple crossed;  // planes between texels, since the origin
  Vector entry;    // into the texel: distance << 2 | plane, so that no two crossings are equal
  Vector coarser;  // rings beyond the first
  Mask wet, in_design;
  Vector variant;
  Vector passes;
};

// Takes each flying ray to its next event.
void fly(const Settings& settings, const Window& window, const Course& course, const Rays& rays,
         Flight& flight, Events& events);

Course primary_course(const Settings& settings);

}  // namespace sim::raycast
