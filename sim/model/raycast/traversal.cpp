#include "sim/model/raycast/traversal.hpp"

#include <utility>

namespace sim::raycast::inline PACKETS {
namespace {

using Axis = Flight::Axis;

// Where the rays cross the plane with this number, the first being 0: distance << 2 | plane. From
// plane 8192 on, a lane's multiplier has no room for the way's lowest bit.
INLINED Vector crossing(const Axis& axis, const Vector& plane) {
  const Vector way = least(plane << 5 | (axis.first_plane & ~(plane >> 13)), axis.farthest);
  return way * axis.stride_high + ((way * axis.stride_low >> 10 & ~3U) | axis.plane);
}

// The `place` that the rays have surely reached by then, and nearly always their true one; signed,
// with 13 bits of fraction.
INLINED Vector estimate(const Axis& axis, const Vector& entry) {
  const Vector distance = entry >> 5;
  return axis.outset + distance * axis.advance_high + (distance * axis.advance_low >> 9);
}

INLINED void locate(Flight& flight) {
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    flight.texel[axis] = a.place ^ a.negative;
  }
  Space::aim(flight.brick, flight.texel, flight.ring);
}

INLINED Mask within_limits(const Flight& flight) {
  return less(flight.entry, flight.limit) & ~less(flight.headroom, flight.axes[kY].place);
}

// In texels.
INLINED Vector cut_in(std::uint32_t cuts, const Vector& ring) {
  return (all(cuts) >> (ring & 3) * 8 & 255 & less(ring, 4)) << 6;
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
  Mask sees_through, has_customs;
  Vector last_ring;
  std::uint32_t cuts;
};

// Whether a beam fits in the box, wherever in it the ray is.
INLINED Mask has_room(const Flight& flight) {
  const Vector distance = logarithm(flight.entry >> 9) >> 2;
  return less(distance, flight.wide_reach + 4 * flight.found.wide) &
         less(distance, flight.high_reach + 4 * flight.found.high) &
         ~is_zero(least(flight.wide_reach, flight.high_reach));
}

struct Ways {
  Mask open;      // the box is of what the ray is in
  Mask passable;  // and, for a beam, large enough
  Mask boundary;  // it is passable once the ray has turned wet or dry
};

template <Purpose For>
INLINED Ways ways_for(const Rules& rules, const Flight& flight) {
  const Mask air = equal(flight.found.kind, kAir);
  if constexpr (For == Purpose::kBeam) {
    const Mask fits = has_room(flight), absent = flight.found.absent;
    const Mask open = select(flight.wet, absent, air);
    return {open, fits & open, fits & absent & ~flight.wet};
  }
  const Mask water = equal(flight.found.kind, kWater) & rules.sees_through;
  if constexpr (For == Purpose::kShadow) return {air | water, air | water, Mask{}};
  const Mask open = select(flight.wet, water, air);
  return {open, open, select(flight.wet, air, water)};
}

// For the rays that cannot move on. Returns those that go on all the same.
template <Purpose For>
INLINED Mask halt(const Space& space, const Rules& rules, Flight& flight) {
  const Mask stopped = flight.stopped;
  const Ways ways = ways_for<For>(rules, flight);
  Mask turns = stopped & ways.boundary, blocked = stopped & ~ways.boundary, goes_on{};
  if constexpr (For == Purpose::kSight) {
    const Mask enters = turns & ~flight.wet & ~is_zero(flight.entry & 3);
    flight.enters |= enters;
    turns &= ~enters;
    flight.murky |= turns & ~flight.wet;
  }
  if constexpr (For != Purpose::kShadow) {
    flight.wet ^= turns;
    flight.turned = select(turns, flight.entry, flight.turned);
  }
  if constexpr (For != Purpose::kBeam) {
    const Mask coarser = blocked & flight.found.absent & less(flight.ring, rules.last_ring);
    const Mask inside = blocked & equal(flight.found.kind, kMixed) & is_zero(flight.ring) &
                        rules.has_customs & ~flight.in_design;
    if (any(inside)) {
      flight.variant = select(inside, space.window().variant_at(flight.texel), flight.variant);
      flight.passes += inside & 2;  // a lane reads the chunk's page, then the cell's variant
      flight.in_design |= inside;
    }
    if (For == Purpose::kShadow && any(coarser)) {
      flight.headroom +=
          cut_in(rules.cuts, flight.ring) - cut_in(rules.cuts, flight.ring - coarser);
    }
    flight.ring -= coarser;
    flight.at_seam |= coarser;
    blocked &= ~(inside | flight.found.absent);
    goes_on = coarser | inside;
  }
  flight.hits |= blocked;
  return goes_on | turns;
}

// The second half of a pass, once `found` is known.
template <Purpose For>
INLINED void step(const Rules& rules, Flight& flight) {
  const Ways ways = ways_for<For>(rules, flight);
  const Vector wide = ~(all(~0U) << flight.found.wide) & ways.open;
  const Vector high = ~(all(~0U) << flight.found.high) & ways.open;

  Triple far_side, exits;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    far_side[axis] = a.place | (axis == kY ? high : wide);
    exits[axis] = crossing(a, far_side[axis] - a.origin);
  }
  const Vector exit = least(least(exits[kX], exits[kY]), exits[kZ]);

  // A ray that lags is in a texel that it never enters, and steps on.
  const Mask lags = less(exit, flight.entry);
  const Mask moves = flight.flying & (ways.passable | lags), stopped = flight.flying & ~moves;
  flight.passes -= flight.flying;
  if (For != Purpose::kBeam && any(flight.in_design & moves)) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Mask at_side = equal(far_side[axis] & 7, 7);
      flight.in_design &= ~(moves & at_side & equal(exit, exits[axis]));
    }
  }
  if constexpr (For == Purpose::kSight) flight.at_seam &= ~moves | lags;
  flight.flying = moves;
  flight.stopped = stopped;
  const Vector taken = exit & moves;  // no crossing is 0
  flight.entry = most(flight.entry, taken);
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    Axis& a = flight.axes[axis];
    a.place = if_equal(taken, exits[axis], far_side[axis] + 1, a.place);
  }
}

// Along the axes that the step did not cross.
INLINED void catch_up(Flight& flight) {
#pragma GCC unroll 3
  for (Axis& a : flight.axes) a.place = most(a.place, shift_down(estimate(a, flight.entry), 13));
  flight.flying &= within_limits(flight);
}

// One packet's pass is a long chain of steps that wait for each other. So each part of it is done
// for all the packets in turn, and the processor overlaps them.
template <Purpose For>
INLINED void fly_for(const Settings& settings, const Space& space, std::span<Flight> flock) {
  const Rules rules{.sees_through = all_if(settings.water),
                    .has_customs = all_if(settings.customs),
                    .last_ring = all(settings.last_ring),
                    .cuts = settings.shadow_cuts};
  Selection flying, among_cells, halting;
  for (Flight& flight : flock) {
    flight.hits = flight.enters = Mask{};
    flight.flying = flight.alive & within_limits(flight);
    locate(flight);
    flying.add(&flight, any(flight.flying));
  }
  while (!flying.all().empty()) {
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
      found.refine(Space::finding(flight->cell, flight->ring));
      if (For != Purpose::kBeam && any(flight->flying & flight->in_design)) {
        found.replace(flight->in_design, space.look_inside(flight->texel, flight->variant));
      }
    }
    for (Flight* const flight : flying.all()) {
      step<For>(rules, *flight);
      halting.add(flight, any(flight->stopped));
    }
    for (Flight* const flight : halting.take()) flight->flying |= halt<For>(space, rules, *flight);
    for (Flight* const flight : flying.take()) {
      catch_up(*flight);
      locate(*flight);
      flying.add(flight, any(flight->flying));
    }
  }
}

// A face at a seam is one of the world's if the ray could have come to it in the coarser ring too.
// A lane steps back to look, and then comes to the face again.
INLINED Mask is_hidden(const Space& space, const Events& events, Flight& flight) {
  const Mask doubtful = flight.at_seam & events.has_face();
  if (!any(doubtful)) return Mask{};
  flight.passes += doubtful & 2;
  const Vector kind = space.kind_at(events.front, events.ring);
  return doubtful & ~equal(kind, flight.wet & all(kWater));
}

}  // namespace

FOR_EACH_CPU void launch(const Settings& settings, const Course& course, const Rays& rays,
                         const Mask& wanted, Flight& flight) {
  flight.entry = course.start << 8;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Mask negative = rays.negative[axis], parallel = equal(rays.advance[axis], 0);
    const Mask shallow = less(rays.advance[axis], Rays::kLeastSteep);
    const Vector stride = rays.stride[axis] << (shallow & 8) & ~parallel;
    Axis& a = flight.axes[axis];
    a = {.negative = negative,
         .origin = (course.origin[axis] >> 4 & kTexelMask) ^ negative,
         .first_plane = ((course.origin[axis] ^ ~negative) & 15) << 1 | 1,
         .farthest = 3 * rays.advance[axis],
         .stride_high = stride >> 12 << 2,
         .stride_low = stride & 4095,
         .plane = (parallel & kFar << 2) | (kPlaneX + axis),
         .advance_high = rays.advance[axis] >> 9,
         .advance_low = rays.advance[axis] & 511,
         .outset = Vector{},
         .place = Vector{}};
    a.outset = (32 * a.origin + 32 - a.first_plane) << 8;
    a.place = shift_down(estimate(a, flight.entry), 13);
  }
  flight.limit = course.limit << 9;
  const Vector below_ceiling = shift_down((settings.ceiling - (course.origin[kY] >> 4)) << 16, 16);
  flight.headroom = select(rays.negative[kY], all(kTexelMask), below_ceiling) -
                    cut_in(course.cuts, course.ring) + flight.axes[kY].origin;
  flight.ring = course.ring;
  flight.alive = wanted;
  flight.variant = flight.passes = flight.turned = Vector{};
  flight.wet = flight.murky = flight.in_design = flight.at_seam = Mask{};
}

FOR_EACH_CPU void fly(const Settings& settings, const Space& space, Purpose purpose,
                      std::span<Flight> flock) {
  switch (purpose) {
    case Purpose::kSight: return fly_for<Purpose::kSight>(settings, space, flock);
    case Purpose::kShadow: return fly_for<Purpose::kShadow>(settings, space, flock);
    case Purpose::kBeam: return fly_for<Purpose::kBeam>(settings, space, flock);
  }
}

FOR_EACH_CPU void report(const Space& space, Flight& flight, Events& events) {
  events.escapes = flight.alive & ~flight.hits & ~flight.enters;
  events.hits = flight.hits;
  events.enters = flight.enters;
  events.murky = std::exchange(flight.murky, Mask{});
  events.left = select(flight.wet, all(kNever), flight.turned >> 8);
  flight.alive = flight.enters;
  if (!any(events.has_material())) return;

  events.distance = flight.entry >> 5;
  events.plane = flight.entry & 3;
  events.ring = flight.ring;
  events.in_design = flight.in_design;
  events.variant = flight.variant;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Axis& a = flight.axes[axis];
    const Vector place = estimate(a, flight.entry);
    events.texel[axis] = flight.texel[axis] & kTexelMask;
    events.within[axis] = ((place >> 10 & equal(shift_down(place, 13), a.place)) ^ a.negative) & 7;
  }
  // A ray sees the faces that look back at it.
  events.positive =
      events.normal({flight.axes[kX].negative, flight.axes[kY].negative, flight.axes[kZ].negative});
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Vector back = events.is_across(axis) & (~events.positive | 1);
    events.front[axis] = (events.texel[axis] + back) & kTexelMask;
  }
  events.at_seam = is_hidden(space, events, flight);
  flight.wet |= flight.enters;
}

FOR_EACH_CPU Course primary_course(const Settings& settings) {
  return {.origin = {all(settings.eye[kX]), all(settings.eye[kY]), all(settings.eye[kZ])},
          .ring = all(settings.first_ring),
          .start = Vector{},
          .limit = all(settings.view << kTexelBits),
          .cuts = 0};
}

}  // namespace sim::raycast::inline PACKETS
