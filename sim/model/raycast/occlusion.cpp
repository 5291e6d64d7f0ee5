#include "sim/model/raycast/occlusion.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

constexpr std::uint32_t kMostOcclusion = 192;

// The three neighbours of the texel in front of a face that are nearest to the point on it.
struct Quadrant {
  Triple beside_u, beside_v, corner;
  Vector weight_u, weight_v;  // 0 in the middle of the face and 124 at its edge

  // `place` is the point's within its cell, in 64ths, and the cell is `width` texels wide.
  INLINED Quadrant(const Events& events, const Triple& place, const Vector& width)
      : beside_u(events.front),
        beside_v(beside_u),
        corner(beside_u),
        weight_u(weight(events.u(place))),
        weight_v(weight(events.v(place))) {
    const Triple is_u{~events.is_across(kX), Mask{}, events.is_across(kX)};
    const Triple is_v{Mask{}, ~events.is_across(kY), events.is_across(kY)};
#pragma GCC unroll 3
    for (unsigned axis = 0; axis < 3; ++axis) {
      const Vector step = negated_if(~bit_of(place[axis], 5), width);
      beside_u[axis] += step & is_u[axis];
      beside_v[axis] += step & is_v[axis];
      corner[axis] += step & (is_u[axis] | is_v[axis]);
    }
  }

  INLINED static Vector weight(const Vector& place) {
    const Vector nearness = (place ^ ~bit_of(place, 5)) & 31;
    return nearness * (nearness + 1) >> 3;
  }

  // It agrees with the next cell's along the edge that they share.
  INLINED Vector occlusion(const Mask& solid_u, const Mask& solid_v,
                           const Mask& solid_corner) const {
    const Vector both = weight_u * weight_v >> 7;
    const Vector sides = (weight_u & solid_u) + (weight_v & solid_v);
    return sides - (both >> 1 & solid_u & solid_v) + (both & solid_corner & ~solid_u & ~solid_v);
  }
};

// The three look-ups take each step together, as those of a flock do.
INLINED Triple find_solid(const Space& space, const Quadrant& cells, const Vector& ring) {
  const std::array texels{&cells.beside_u, &cells.beside_v, &cells.corner};
  std::array<Space::BrickRead, 3> bricks;
  std::array<Space::KindRead, 3> kinds;
#pragma GCC unroll 3
  for (unsigned n = 0; n < 3; ++n) {
    Space::aim(bricks[n], *texels[n], ring);
    space.aim(kinds[n], *texels[n], ring);
  }
  for (Space::BrickRead& brick : bricks) space.fetch(brick);
  for (Space::KindRead& kind : kinds) space.fetch(kind);
  Triple solid;
#pragma GCC unroll 3
  for (unsigned n = 0; n < 3; ++n) {
    const Finding brick = Space::finding(bricks[n], ring);
    const Mask mixed = equal(brick.kind, kMixed);
    solid[n] = equal(brick.kind, kSolid) & ~brick.absent;
    solid[n] |= mixed & equal(Space::kind_in(kinds[n]), kSolid);
  }
  return solid;
}

// Within the custom block that was hit. What lies outside it counts as empty.
INLINED Mask is_solid_inside(const Space& space, const Mask& wanted, const Events& events,
                             const Triple& texel) {
  Vector elsewhere{};
  for (unsigned axis = 0; axis < 3; ++axis) elsewhere |= texel[axis] ^ events.texel[axis];
  const Vector kind = space.look_inside(texel, events.variant).kind;
  return wanted & equal(kind, kSolid) & ~bit_of(elsewhere, kTexelBits);
}

}  // namespace

FOR_EACH_CPU void find_occlusion(const Space& space, const Events& events, Vector& occlusion) {
  // A ledge is no face of its cell, so it has no layer in front.
  const Mask wanted = events.hits & events.has_face() & ~events.on_ledge;
  occlusion = Vector{};
  if (!any(wanted)) return;
  Triple place;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    place[axis] = (events.texel[axis] << 3 | events.within[axis]) >> events.ring;
  }
  const Quadrant cells(events, place, all(1 << kTexelBits) << events.ring);
  const Triple solid = find_solid(space, cells, events.ring);
  occlusion = cells.occlusion(solid[0], solid[1], solid[2]);

  if (const Mask inside = wanted & events.in_design; any(inside)) {
    for (unsigned axis = 0; axis < 3; ++axis) place[axis] = events.within[axis] * 9;
    const Quadrant texels(events, place, all(1));
    occlusion += texels.occlusion(is_solid_inside(space, inside, events, texels.beside_u),
                                  is_solid_inside(space, inside, events, texels.beside_v),
                                  is_solid_inside(space, inside, events, texels.corner)) >>
                 1;
  }
  occlusion = at_most(occlusion, kMostOcclusion) & wanted;
}

}  // namespace sim::raycast::inline PACKETS
