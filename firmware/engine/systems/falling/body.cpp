#include "engine/systems/falling/body.hpp"

#include <algorithm>
#include <utility>

#include "engine/render/recipes.hpp"

namespace engine {
namespace {

// A little under a half, so that a block can fall down a shaft of its own width.
constexpr int kHalfSide = kUnit * 15 / 32;
// What a custom block that fills little of its cell looks like in flight.
constexpr int kSlightHalfSize = kUnit / 4;
// Arms, from the centre to a contact, have this many bits of fraction.
constexpr int kArmBits = 12;
// A unit cube's mass over its moment of inertia, which is the same about every axis.
constexpr int kAgility = 6;
// In sixteenths.
constexpr int kBounce = 5, kFriction = 10, kSpinKept = 15;
constexpr int kLeastBounce = 6 * kGravity;

// The way out for a corner that is inside something.
struct Exit {
  unsigned axis = 1;
  int sign = 1;
  int depth = 0;
};

// The speed of a point of the body along one axis, and the impulses that change it.
template <int K>
struct Lever {
  static constexpr Axis kAlong = kAxes[K], kNext = kAxes[(K + 1) % 3], kLast = kAxes[(K + 2) % 3];
  Body& body;
  const Int3& arm;

  int speed() const {
    return body.velocity.*kAlong +
           ((body.spin.*kNext * arm.*kLast - body.spin.*kLast * arm.*kNext) >> kArmBits);
  }
  int impulse_for(int change) const {
    const int square = (arm.*kNext * arm.*kNext + arm.*kLast * arm.*kLast) >> kArmBits;
    return change * (1 << kArmBits) / ((1 << kArmBits) + kAgility * square);
  }
  void push(int impulse) const {
    body.velocity.*kAlong += impulse;
    body.spin.*kNext += kAgility * (arm.*kLast * impulse >> kArmBits);
    body.spin.*kLast -= kAgility * (arm.*kNext * impulse >> kArmBits);
  }
  void brake(int most) const { push(std::clamp(impulse_for(-speed()), -most, most)); }
};

// Returns the speed of approach.
template <int K>
int rebound(Body& body, const Int3& arm, int sign) {
  const Lever<K> normal{body, arm};
  const int approach = -sign * normal.speed();
  if (approach <= 0) return 0;
  const int impulse =
      normal.impulse_for(approach + (approach > kLeastBounce ? approach * kBounce / 16 : 0));
  normal.push(sign * impulse);
  Lever<(K + 1) % 3>{body, arm}.brake(impulse * kFriction / 16);
  Lever<(K + 2) % 3>{body, arm}.brake(impulse * kFriction / 16);
  body.spin = clamped(body.spin * kSpinKept / 16, Body::kFastestSpin);
  return approach;
}

// From a cube, it is the nearest open face on the centre's side. From a custom block it is upwards,
// a texel at a time.
Exit exit_for(const Position& centre, const Int3& arm, Grid& grid) {
  const Position corner = centre.moved(arm);
  const Int3 cell = corner.cell(), back = centre.cell() - cell;
  if (!grid.is_solid(grid.cube(cell))) {
    return {.depth = arm.y < 0 ? kTexel - (corner.local.y & (kTexel - 1)) : 0};
  }
  Exit best;
  int least = INT_MAX;
#pragma GCC unroll 3
  for (unsigned k = 0; k < kAxes.size(); ++k) {
    const Axis axis = kAxes[k];
    if (back.*axis == 0) continue;
    const int within = corner.local.*axis & (kUnit - 1);
    const int depth = back.*axis > 0 ? kUnit - within : within + 1;
    Int3 outside = cell;
    outside.*axis += back.*axis;
    const bool covered = outside != cell + back && grid.is_solid(grid.cube(outside));
    if (const int cost = depth + (covered ? kUnit : 0); cost < least) {
      least = cost;
      best = {k, back.*axis, depth};
    }
  }
  return best;
}

// The centre never enters anything, whatever the corners miss. Returns what stopped it.
[[gnu::noinline, gnu::section(".text.bodies")]] std::optional<Body::Contact> slide(Body& body,
                                                                                   const Int3& by,
                                                                                   Grid& grid) {
  std::optional<Body::Contact> contact;
  for (const Axis axis : kAxes) {
    if (by.*axis == 0) continue;
    Position next = body.centre;
    next.local.*axis += by.*axis;
    if (grid.obstacle_at(next) == Grid::Obstacle::kNone) {
      body.centre = next;
    } else {
      contact = {next.cell(), std::abs(std::exchange(body.velocity.*axis, 0))};
    }
  }
  return contact;
}

// From the centre to the middles of three faces.
std::array<Int3, 3> half_edges(const Body& body) {
  const auto [a, b, c] = body.axes();
  const auto half = [](const Int3& axis) { return axis * kHalfSide >> Body::kFractionBits; };
  return {half(a), half(b), half(c)};
}

// Bit n is set if corner n is inside something. Bits 0 to 2 of n say which half edges lead to it
// backwards. Most bodies spend most of their time here.
unsigned corners_inside(const Int3& centre, const std::array<Int3, 3>& edges, Vicinity& vicinity) {
  const auto& [a, b, c] = edges;
  const auto edge = [&](const Int3& middle) __attribute__((always_inline)) {
    return (vicinity.is_clear(middle + a) ? 0U : 1U) | (vicinity.is_clear(middle - a) ? 0U : 2U);
  };
  const auto face = [&](const Int3& middle) __attribute__((always_inline)) {
    return edge(middle + b) | edge(middle - b) << 2;
  };
  return face(centre + c) | face(centre - c) << 4;
}

// One face is met in each tick: that of one of the corners, which take turns. All of them that are
// beyond it act as one, in their middle, so that a body can lie flat.
[[gnu::noinline, gnu::flatten, gnu::section(".text.bodies")]] Body::Contact meet_grid(
    Body& body, unsigned corners, const std::array<Int3, 3>& edges, Grid& grid) {
  const auto arm_of = [&edges](unsigned n) {
    const auto way = [&](unsigned k) { return (n >> k & 1) != 0 ? Int3{} - edges[k] : edges[k]; };
    return way(0) + way(1) + way(2);
  };
  unsigned chosen = body.age * 3U % 8;
  while ((corners >> chosen & 1) == 0) chosen = (chosen + 1) % 8;
  Int3 arms = arm_of(chosen);
  const Int3 cell = body.centre.moved(arms).cell();
  const auto [k, sign, depth] = exit_for(body.centre, arms, grid);
  const Axis axis = kAxes[k];

  const int face = sign * arms.*axis + depth;
  int count = 1, deepest = depth;
  corners ^= 1U << chosen;
  for (unsigned n = 0; corners >> n != 0; ++n) {
    if ((corners >> n & 1) == 0) continue;
    const Int3 arm = arm_of(n);
    const int beyond = face - sign * arm.*axis;
    if (beyond <= 0) continue;
    arms = arms + arm;
    ++count;
    deepest = std::max(deepest, beyond);
  }

  const Int3 middle = (count == 1 ? arms : arms / count) >> (kPositionFractionBits - kArmBits);
  const int speed = k == 0   ? rebound<0>(body, middle, sign)
                    : k == 1 ? rebound<1>(body, middle, sign)
                             : rebound<2>(body, middle, sign);
  Position out = body.centre;
  out.local.*axis += sign * std::min(deepest, Body::kFastest);
  if (grid.obstacle_at(out) == Grid::Obstacle::kNone) body.centre = out;
  return {cell, speed};
}

// One step of q' = spin * q / 2, and one of Newton's towards unit length.
void rotate(Body& body) {
  const auto [w, x, y, z] = body.attitude;
  const auto [p, q, r] = body.spin;
  const auto half = [](int products) { return (products + kUnit) >> (kPositionFractionBits + 1); };
  const int a = w - half(p * x + q * y + r * z), b = x + half(p * w + q * z - r * y),
            c = y + half(q * w + r * x - p * z), d = z + half(r * w + p * y - q * x);
  const int excess = ((a * a + b * b + c * c + d * d) >> Body::kFractionBits) - Body::kOne;
  const auto scaled = [excess](int part) {
    return part - (part * excess >> (Body::kFractionBits + 1));
  };
  body.attitude = {scaled(a), scaled(b), scaled(c), scaled(d)};
}

}  // namespace

std::array<Int3, 3> Body::axes() const {
  const auto [w, x, y, z] = attitude;
  const auto twice = [](int products) { return products >> (kFractionBits - 1); };
  return {{{kOne - twice(y * y + z * z), twice(x * y + w * z), twice(x * z - w * y)},
           {twice(x * y - w * z), kOne - twice(x * x + z * z), twice(y * z + w * x)},
           {twice(x * z + w * y), twice(y * z - w * x), kOne - twice(x * x + y * y)}}};
}

[[gnu::flatten, gnu::section(".text.bodies")]] std::optional<Body::Contact> Body::advance(
    Grid& grid) {
  velocity = clamped(velocity - kUp * kGravity, kFastest);
  if (spin != Int3{}) rotate(*this);

  std::optional<Contact> contact;
  Vicinity vicinity(grid, centre.corner);
  if (!vicinity.is_clear(centre.local + velocity)) [[unlikely]] {
    if (grid.obstacle_at(centre) != Grid::Obstacle::kNone) return Contact{centre.cell(), 0, true};
    contact = slide(*this, velocity, grid);
    vicinity.find_chunk();
  } else {
    centre.local = centre.local + velocity;
  }
  const std::array<Int3, 3> edges = half_edges(*this);
  if (const unsigned corners = corners_inside(centre.local, edges, vicinity)) {
    contact = meet_grid(*this, corners, edges, grid);
  }
  centre.rebase();
  return contact;
}

Box Body::box(const BlockTable& types) const {
  const BlockType& type = types[block()];
  const auto& custom = contents.custom;
  const int half = custom && !types.is_bulky(custom->design) ? kSlightHalfSize : kUnit / 2;
  const auto [a, b, c] = axes();
  constexpr int kScale = Box::kOne / kOne;
  return {.centre = centre.in_world(),
          .half_size = {half, half, half},
          .axes = {a * kScale, b * kScale, c * kScale},
          .top = type.top,
          .side = type.side,
          .texture = texture_of(type),
          .glows = type.emissive};
}

bool Body::valid() const {
  constexpr int kMost = kOne + kOne / 16;
  if (std::ranges::any_of(attitude, [](int part) { return part < -kMost || part > kMost; })) {
    return false;
  }
  int square = 0;
  for (const int part : attitude) square += part * part >> kFractionBits;
  return centre.valid() && is_within(velocity, 16 * kUnit) && is_within(spin, kFastestSpin) &&
         std::abs(square - kOne) < kOne / 16;
}

void Body::add_to(Digest& digest) const {
  digest.add(contents);
  digest.add(centre);
  digest.add(velocity);
  digest.add(spin);
  digest.add(attitude[0], attitude[1], attitude[2], attitude[3], age, slow_for);
}

}  // namespace engine
