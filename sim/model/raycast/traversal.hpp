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

// Along a ray, in 1/16 block: farther than any view.
inline constexpr std::uint32_t kNever = (1U << 15) - 1;

// What has happened to each ray. At most one of the first three holds; with none, it ended earlier.
struct Events {
  Mask escapes, hits;  // these end the ray
  Mask enters;         // water or glass
  Mask murky;          // this is its first event, and it started in water or glass
  Vector left;         // where it left that since its last event, in 1/16 block; or kNever
  // These mean nothing for a ray that escapes.
  Vector distance;  // in blocks, Q11.7
  Vector plane;     // kNoPlane: the ray starts here
  Mask positive;    // the face looks up its axis
  Vector ring;
  Mask at_seam;   // it has just come from a finer ring, into a cell that this one does not let it
                  // reach
  Mask on_ledge;  // a hit on such a cell from above or below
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

  // Coarser ground may be higher, and a coarser wall thicker. Neither step is one of the world's.
  // So an upright one counts as a top, with the light that is just before its upper edge; and a
  // ledge counts as the side that the ray most faces.
  INLINED void turn_seams(const Vector& side, const Mask& side_is_positive) {
    const Mask step = at_seam & (is_across(kX) | is_across(kZ));
    on_ledge = at_seam & hits & is_across(kY);
    plane = select(step, all(kPlaneY), select(on_ledge, side, plane));
    positive = step | select(on_ledge, side_is_positive, positive);
    const Vector above = (texel[kY] | ((all(1 << kTexelBits) << ring) - 1)) + 1;
    front[kY] = select(step, above & kTexelMask, front[kY]);
  }
};

// Where rays start and give up.
struct Course {
  Triple origin;       // in 1/128 block
  Vector ring;         // to start in
  Vector start;        // how far from the origin, in 1/16 block
  Vector limit;        // a distance in texels
  std::uint32_t cuts;  // as in the register `shadow_cut`
};

// From the middle of a texel, towards a light.
INLINED Course shadow_course(const Settings& settings, const Triple& texel, const Vector& ring,
                             const Vector& limit) {
  return {.origin = {texel[kX] << 4 | 8, texel[kY] << 4 | 8, texel[kZ] << 4 | 8},
          .ring = ring,
          .start = Vector{},
          .limit = limit,
          .cuts = settings.shadow_cuts};
}

// A packet of rays under way.
struct alignas(sizeof(Vector)) Flight {
  // The products are too wide for one step, so their factors are kept in two parts.
  struct Axis {
    Mask negative;
    Vector origin;                     // the texel; complemented if negative, so it counts up
    Vector first_plane;                // from the origin, in 1/256 block
    Vector farthest;                   // a way, like that, which is beyond every view
    Vector stride_high, stride_low;    // of Q12.14, parted at bit 12; the first times 4
    Vector plane;                      // as in `entry`, and kFar away if the ray is parallel
    Vector advance_high, advance_low;  // parted at bit 9
    Vector outset;                     // the sum's first term in estimate()
    Vector place;                      // `origin`, and the planes between texels since

    INLINED Vector crossed() const { return place - origin; }
  };

  std::array<Axis, 3> axes;
  Vector limit;
  Vector headroom;  // the greatest `place` along y, in its ring
  Mask alive;       // it has not ended
  Vector entry;     // into the texel: distance << 2 | plane, so that no two crossings are equal
  Vector ring;
  Mask wet, murky, in_design, at_seam;
  Vector turned;                  // `entry` where it last turned wet or dry with no event
  Vector wide_reach, high_reach;  // of a beam's ray: see beams.hpp
  Vector variant;
  Vector passes;

  Mask flying;   // it has not reached its next event; then it may hit, or enter water
  Mask stopped;  // in this pass
  Mask hits, enters;
  Triple texel;
  Finding found;
  Space::BrickRead brick;
  Space::CellRead cell;
  // Were its size a power of two, the same member of each in a flock would share a place in the
  // cache.
  Vector padding;

  // A ray that starts inside matter is at a seam between two rings, and knows nothing.
  INLINED Mask is_blocked() const { return hits & ~equal(entry & 3, kNoPlane); }
};

static_assert(!std::has_single_bit(sizeof(Flight)));

// The most packets that fly together. They just fit a core's first cache.
inline constexpr unsigned kFlockPackets = 8;

// To a shadow ray, water and glass are as good as air. A beam's ray keeps to its ring, and passes
// only through air and then through absent chunks, in which it counts as wet.
enum class Purpose : std::uint8_t { kSight, kShadow, kBeam };

void launch(const Settings& settings, const Course& course, const Rays& rays, const Mask& wanted,
            Flight& flight);
// Takes each living ray to its next event.
void fly(const Settings& settings, const Space& space, Purpose purpose, std::span<Flight> flock);
// After fly(). The rays that do not end are then ready to fly on.
void report(const Space& space, Flight& flight, Events& events);

Course primary_course(const Settings& settings);

}  // namespace sim::raycast::inline PACKETS
