#include "sim/raycast/traversal.hpp"

namespace sim::raycast {
namespace {

// A packet's progress along one axis.
struct Axis {
  Mask negative, steep, parallel;
  Vector advance, stride;
  Vector origin;       // the texel
  Vector first_plane;  // from the origin, in 1/256 block
  Vector crossed;

  INLINED Axis(const Course& course, const Rays& rays, const Flight& flight, unsigned axis)
      : negative(rays.negative[axis]),
        steep(~less(rays.advance[axis], Rays::kLeastSteep)),
        parallel(equal(rays.advance[axis], 0)),
        advance(rays.advance[axis]),
        stride(rays.stride[axis]),
        origin(course.origin[axis] >> 4),
        first_plane(((course.origin[axis] ^ ~negative) & 15) << 1 | 1),
        crossed(flight.crossed[axis]) {}

  INLINED Vector texel() const { return (origin + negated_if(negative, crossed)) & kTexelMask; }

  // The distance at which the ray crosses the plane with this number, the first being 0.
  // The product has 36 bits, so it is taken in two parts.
  INLINED Vector crossing(const Vector& plane) const {
    const Vector whole = (plane >> 3) * stride, part = ((plane & 7) << 5 | first_plane) * stride;
    const Vector coarse = whole + (part >> 8);
    const Vector shallow = select(less(coarse, kFar >> 4), (whole << 4) + (part >> 4), all(kFar));
    return select(parallel, all(kFar), select(steep, coarse >> 4, shallow));
  }

  // The planes that the ray has surely crossed at this distance, and nearly always all; Q13.5.
  INLINED Vector estimate(const Vector& entry) const {
    return product(entry >> 4, advance, 18) + 32 - first_plane;
  }

  // How far the ray is into its texel, in eighths, counted up the axis.
  INLINED Vector within(const Vector& entry) const {
    const Vector planes = estimate(entry);
    return ((planes >> 2 & equal(planes >> 5, crossed)) ^ negative) & 7;
  }
};

}  // namespace

FOR_EACH_CPU void fly(const Settings& settings, const Window& window, const Course& course,
                      const Rays& rays, Flight& flight, Events& events) {
  std::array<Axis, 3> axes{Axis(course, rays, flight, kX), Axis(course, rays, flight, kY),
                           Axis(course, rays, flight, kZ)};
  const Vector limit = course.limit << 9;
  const Mask sees_through = all_if(settings.water), wet = flight.wet;
  const Vector medium = wet & all(kWater);
  Vector entry = flight.entry, ring = course.ring + flight.coarser;
  Mask flying = flight.flying, in_design = flight.in_design, hits{}, turns{};
  Triple texel;

  for (;;) {
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) texel[axis] = axes[axis].texel();
    flying &= less(entry, limit) & (axes[kY].negative | ~less(course.headroom, axes[kY].crossed));
    if (!any(flying)) break;
    flight.passes -= flying;

    Finding found = window.look_up(flying & ~in_design, texel, ring);
    const Mask custom = equal(found.kind, kMixed) & equal(ring, 0) & all_if(settings.customs);
    if (any(flying & in_design)) window.look_inside(found, in_design, texel, flight.variant);
    const Mask clear = equal(found.kind, kAir) | (equal(found.kind, kWater) & sees_through);
    const Mask passable = clear & (equal(found.kind, medium) | all_if(course.for_shadows));
    const Vector box = ((all(1) << found.level) - 1) & passable;

    Triple far_plane;
    Vector exit = all(kFar << 2);
    Mask leaves_block{};
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Axis& a = axes[axis];
      const Vector ahead = texel[axis] ^ ~a.negative;
      far_plane[axis] = a.crossed + (ahead & box);
      const Vector crossing = a.crossing(far_plane[axis]) << 2 | (kPlaneX + axis);
      const Mask nearer = less(crossing, exit);
      exit = select(nearer, crossing, exit);
      leaves_block = select(nearer, equal(ahead & ~box & 7, 0), leaves_block);
    }

    const Mask lagging = less(exit, entry);
    const Mask moves = flying & (passable | lagging), stopped = flying & ~moves;
    const Mask goes_coarser = stopped & found.absent & less(ring, settings.last_ring);
    const Mask goes_inside = stopped & custom;
    if (any(goes_inside)) {
      flight.variant = select(goes_inside, window.variant_at(texel), flight.variant);
      flight.passes += goes_inside & 2;  // a lane reads the chunk's page, then the cell's variant
    }
    turns |= stopped & clear;
    hits |= stopped & ~(clear | custom | found.absent);
    flying = moves | goes_coarser | goes_inside;
    in_design = (in_design & ~(moves & leaves_block)) | goes_inside;
    ring -= goes_coarser;
    entry = select(moves & ~lagging, exit, entry);
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
      Axis& a = axes[axis];
      const Mask steps_out = moves & equal(exit & 3, kPlaneX + axis);
      a.crossed = most(select(steps_out, far_plane[axis] + 1, a.crossed), a.estimate(entry) >> 5);
    }
  }

  events.escapes = flight.flying & ~hits & ~turns;
  events.hits = hits;
  events.enters = turns & ~wet;
  events.leaves = turns & wet;
  events.wet = wet;
  events.distance = entry >> 4;
  events.plane = entry & 3;
  events.positive = events.normal(rays.negative);  // a ray sees the faces that look back at it
  events.ring = ring;
  events.texel = texel;
  events.in_design = in_design;
  events.variant = flight.variant;
  for (unsigned axis = 0; axis < 3; ++axis) {
    events.within[axis] = axes[axis].within(entry);
    flight.crossed[axis] = axes[axis].crossed;
  }
  flight.flying = turns;
  flight.entry = entry;
  flight.coarser = ring - course.ring;
  flight.wet = wet ^ turns;
  flight.in_design = in_design;
}

Course primary_course(const Settings& settings) {
  return {.origin = {all(settings.eye[kX]), all(settings.eye[kY]), all(settings.eye[kZ])},
          .ring = all(settings.first_ring),
          .limit = all(settings.view << kTexelBits),
          .headroom = all(settings.headroom << 6 | (~settings.eye[kY] >> 4 & 63)),
          .for_shadows = false};
}

}  // namespace sim::raycast
