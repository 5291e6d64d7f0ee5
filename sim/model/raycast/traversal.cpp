#include "sim/model/raycast/traversal.hpp"

#include <utility>

namespace sim::raycast::inline PACKETS {
namespace {

using Axis = Flight::Axis;

// Where the rays cross the plane with this number, the first being 0: distance << 2 | plane.
INLINED Vector crossing(const Axis& axis, const Vector& plane) {
  const Vector way = plane << 5 | axis.first_plane;
  const Vector distance = way * axis.stride_high + (way * axis.stride_low >> 12);
  return least_unsigned(distance, all(kFar)) << 2 | axis.plane;
}

// The planes that the rays have surely crossed by then, and nearly always all; Q13.5.
INLINED Vector estimate(const Axis& axis, const Vector& entry) {
  const Vector distance = entry >> 4;
  return ((distance * axis.advance_high + (distance * axis.advance_low >> 9)) >> 9) + 32 -
         axis.first_plane;
}

INLINED void locate(Flight& flight) {
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    flight.texel[axis] = (a.origin + a.crossed) ^ a.negative;
  }
}

INLINED Mask within_limits(const Flight& flight) {
  return less(flight.entry, flight.limit) & ~less(flight.headroom, flight.axes[kY].crossed);
}

// Some of the packets, chosen with no branch for the processor to guess.
class Selection {
 public:
  INLINED void add(Flight* flight, bool wanted) {
    flights_[size_] = flight;
    size_ += wanted ? 1 : 0;
  }
  INLINED std::span<Flight* const> all() const { return {flights_.data(), size_}; }
  // Empties it. Adding the result's packets again, in their order, leaves the rest undisturbed.
  INLINED std::span<Flight* const> take() { return {flights_.data(), std::exchange(size_, 0)}; }

 private:
  std::array<Flight*, kFlockPackets> flights_{};
  std::size_t size_ = 0;
};

// What all the rays of a call have in common.
struct Rules {
  Mask sees_through, has_customs, ignores_media;
  Vector last_ring;
};

// The second half of a pass, once `found` is known.
INLINED void step(const Space& space, const Rules& rules, Flight& flight) {
  const Vector kind = flight.found.kind;
  const Mask water = equal(kind, kWater);
  const Mask clear = equal(kind, kAir) | (water & rules.sees_through);
  const Mask passable = clear & (~(water ^ flight.wet) | rules.ignores_media);
  const Vector wide = ~(all(~0U) << flight.found.wide) & passable;
  const Vector high = ~(all(~0U) << flight.found.high) & passable;

  Triple far_plane, exits;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    far_plane[axis] = a.crossed + (~(a.origin + a.crossed) & (axis == kY ? high : wide));
    exits[axis] = crossing(a, far_plane[axis]);
  }
  const Vector exit = least(least(exits[kX], exits[kY]), exits[kZ]);

  // A ray that lags is in a texel that it never enters, and steps on.
  const Mask moves = flight.flying & (passable | less(exit, flight.entry));
  const Mask stopped = flight.flying & ~moves;
  const Mask goes_coarser = stopped & flight.found.absent & less(flight.ring, rules.last_ring);
  const Mask custom = equal(kind, kMixed) & equal(flight.ring, 0) & rules.has_customs;
  const Mask goes_inside = stopped & custom & ~flight.in_design;
  if (any(goes_inside | (flight.in_design & moves))) {
    flight.variant = select(goes_inside, space.window().variant_at(flight.texel), flight.variant);
    flight.passes += goes_inside & 2;  // a lane reads the chunk's page, then the cell's variant
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Mask at_side = equal((flight.axes[axis].origin + far_plane[axis]) & 7, 7);
      flight.in_design &= ~(moves & at_side & equal(exit, exits[axis]));
    }
    flight.in_design |= goes_inside;
  }
  flight.passes -= flight.flying;
  flight.turns |= stopped & clear;
  flight.hits |= stopped & ~(clear | goes_inside | flight.found.absent);
  flight.ring -= goes_coarser;
  flight.at_seam = goes_coarser | (flight.at_seam & ~(moves & ~less(exit, flight.entry)));
  flight.entry = most(flight.entry, exit & moves);
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    Axis& a = flight.axes[axis];
    const Vector stepped = (far_plane[axis] + 1) & moves & equal(exit, exits[axis]);
    a.crossed = most(most(a.crossed, stepped), estimate(a, flight.entry) >> 5);
  }
  flight.flying = (moves | goes_coarser | goes_inside) & within_limits(flight);
}

}  // namespace

FOR_EACH_CPU void launch(const Course& course, const Rays& rays, const Mask& wanted,
                         Flight& flight) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Mask negative = rays.negative[axis], parallel = equal(rays.advance[axis], 0);
    const Mask shallow = less(rays.advance[axis], Rays::kLeastSteep);
    const Vector stride = rays.stride[axis] << (shallow & 8) & ~parallel;
    flight.axes[axis] = {.negative = negative,
                         .origin = course.origin[axis] >> 4 ^ negative,
                         .first_plane = ((course.origin[axis] ^ ~negative) & 15) << 1 | 1,
                         .stride_high = stride >> 12,
                         .stride_low = stride & 4095,
                         .plane = (parallel & kFar << 2) | (kPlaneX + axis),
                         .advance_high = rays.advance[axis] >> 9,
                         .advance_low = rays.advance[axis] & 511,
                         .crossed = Vector{}};
  }
  flight.limit = course.limit << 9;
  flight.headroom = course.headroom | (rays.negative[kY] & kTexelMask);
  flight.ring = course.ring;
  flight.alive = wanted;
  flight.entry = flight.variant = flight.passes = Vector{};
  flight.wet = flight.in_design = flight.at_seam = Mask{};
}

// One packet's pass is a long chain of steps that wait for each other. So each part of it is done
// for all the packets in turn, and the processor overlaps them.
FOR_EACH_CPU void fly(const Settings& settings, const Space& space, Purpose purpose,
                      std::span<Flight> flock) {
  const Rules rules{.sees_through = all_if(settings.water),
                    .has_customs = all_if(settings.customs),
                    .ignores_media = all_if(purpose == Purpose::kShadow),
                    .last_ring = all(settings.last_ring)};
  Selection flying, among_cells;
  for (Flight& flight : flock) {
    flight.hits = flight.turns = Mask{};
    flight.flying = flight.alive & within_limits(flight);
    flying.add(&flight, any(flight.flying));
  }
  while (!flying.all().empty()) {
    for (Flight* const flight : flying.all()) {
      locate(*flight);
      Space::aim(flight->brick, flight->texel, flight->ring);
    }
    for (Flight* const flight : flying.all()) space.fetch(flight->brick);
    for (Flight* const flight : flying.all()) {
      flight->found = Space::finding(flight->brick, flight->ring);
      among_cells.add(flight, any(flight->flying & equal(flight->found.kind, kMixed)));
    }
    for (Flight* const flight : among_cells.all())
      space.aim(flight->cell, flight->texel, flight->ring);
    for (Flight* const flight : among_cells.all()) space.fetch(flight->cell);
    for (Flight* const flight : among_cells.take()) {
      Finding& found = flight->found;
      found.replace(equal(found.kind, kMixed), Space::finding(flight->cell, flight->ring));
      if (any(flight->flying & flight->in_design)) {
        found.replace(flight->in_design, space.look_inside(flight->texel, flight->variant));
      }
    }
    for (Flight* const flight : flying.take()) {
      step(space, rules, *flight);
      flying.add(flight, any(flight->flying));
    }
  }
}

FOR_EACH_CPU void report(Flight& flight, Events& events) {
  locate(flight);
  events.escapes = flight.alive & ~flight.hits & ~flight.turns;
  events.hits = flight.hits;
  events.enters = flight.turns & ~flight.wet;
  events.leaves = flight.turns & flight.wet;
  events.wet = flight.wet;
  events.distance = flight.entry >> 4;
  events.plane = flight.entry & 3;
  events.ring = flight.ring;
  events.at_seam = flight.at_seam;
  events.in_design = flight.in_design;
  events.variant = flight.variant;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    const Vector planes = estimate(a, flight.entry);
    events.texel[axis] = flight.texel[axis] & kTexelMask;
    events.within[axis] = ((planes >> 2 & equal(planes >> 5, a.crossed)) ^ a.negative) & 7;
  }
  // A ray sees the faces that look back at it.
  events.positive =
      events.normal({flight.axes[kX].negative, flight.axes[kY].negative, flight.axes[kZ].negative});
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Vector back = events.is_across(axis) & (~events.positive | 1);
    events.front[axis] = (events.texel[axis] + back) & kTexelMask;
  }
  flight.alive = flight.turns;
  flight.wet ^= flight.turns;
}

FOR_EACH_CPU Course primary_course(const Settings& settings) {
  return {.origin = {all(settings.eye[kX]), all(settings.eye[kY]), all(settings.eye[kZ])},
          .ring = all(settings.first_ring),
          .limit = all(settings.view << kTexelBits),
          .headroom = all(settings.headroom << 6 | (~settings.eye[kY] >> 4 & 63))};
}

}  // namespace sim::raycast::inline PACKETS
