// Follows rays through the window, from one change of substance to the next.
//
// The answer is defined by the order in which a ray crosses the grid's planes, and does not depend
// on how much empty space each pass skips (docs/design/raycaster.md). This skips as a lane does.
#pragma once

#include <cstdint>
#include <span>

#include "sim/model/raycast/ray.hpp"
#include "sim/model/raycast/space.hpp"

namespace sim::raycast::inline PACKETS {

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
  Mask at_seam;  // the ray has just come from a finer ring
  Triple texel;
  Triple front;   // the texel that the ray came from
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

  INLINED Vector front_ring() const { return ring + at_seam; }

  // Coarser ground may be higher. That step is none of the world's, and would show as a wall. So it
  // counts as a top, with the light that is just before its upper edge.
  INLINED void level_seams() {
    const Mask step = at_seam & (is_across(kX) | is_across(kZ));
    plane = select(step, all(kPlaneY), plane);
    positive |= step;
    const Vector above = (texel[kY] | ((all(1 << kTexelBits) << ring) - 1)) + 1;
    front[kY] = select(step, above & kTexelMask, front[kY]);
  }
};

// Where rays start and give up.
struct Course {
  Triple origin;    // in 1/128 block
  Vector ring;      // to start in
  Vector limit;     // a distance in texels
  Vector headroom;  // texels that the ray may climb
};

// From the middle of a texel, towards a light.
INLINED Course shadow_course(const Triple& texel, const Vector& ring, const Vector& limit) {
  return {.origin = {texel[kX] << 4 | 8, texel[kY] << 4 | 8, texel[kZ] << 4 | 8},
          .ring = ring,
          .limit = limit,
          .headroom = all(kTexelMask)};
}

// A packet of rays under way.
struct alignas(sizeof(Vector)) Flight {
  // The products are too wide for one step, so their factors are kept in two parts.
  struct Axis {
    Mask negative;
    Vector origin;                     // the texel; complemented if negative, so it counts up
    Vector first_plane;                // from the origin, in 1/256 block
    Vector stride_high, stride_low;    // of Q12.14, parted at bit 12
    Vector plane;                      // as in `entry`, and kFar away if the ray is parallel
    Vector advance_high, advance_low;  // parted at bit 9
    Vector crossed;                    // planes between texels, since the origin
  };

  std::array<Axis, 3> axes;
  Vector limit, headroom;
  Mask alive;    // it has not ended
  Vector entry;  // into the texel: distance << 2 | plane, so that no two crossings are equal
  Vector ring;
  Mask wet, in_design, at_seam;
  Vector variant;
  Vector passes;

  Mask flying;  // it has not reached its next event; then it may hit, or turn wet or dry
  Mask hits, turns;
  Triple texel;
  Finding found;
  Space::BrickRead brick;
  Space::CellRead cell;

  // A ray that starts inside matter is at a seam between two rings, and knows nothing.
  INLINED Mask is_blocked() const { return hits & ~equal(entry & 3, kNoPlane); }
};

// The most packets that fly together. They fit a core's first cache.
inline constexpr unsigned kFlockPackets = 64 / kPacketRays;

// To a shadow ray, water and glass are as good as air.
enum class Purpose : std::uint8_t { kSight, kShadow };

void launch(const Course& course, const Rays& rays, const Mask& wanted, Flight& flight);
// Takes each living ray to its next event.
void fly(const Settings& settings, const Space& space, Purpose purpose, std::span<Flight> flock);
// After fly(). The rays that do not end are then ready to fly on.
void report(Flight& flight, Events& events);

Course primary_course(const Settings& settings);

}  // namespace sim::raycast::inline PACKETS
