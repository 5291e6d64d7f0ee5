#include "engine/systems/falling/rubble.hpp"

#include <algorithm>
#include <utility>

#include "engine/physics/liquids.hpp"
#include "engine/systems/falling/strength.hpp"

namespace engine {
namespace {

// Bodies meet one another as upright cubes of this side.
constexpr int kSide = kUnit * 7 / 8;

// A body is at rest if it is this slow after landing on something, or, as on other bodies, for
// longer than the top of a throw lasts.
constexpr int kSlow = 7 * kGravity, kSlowSpin = kUnit / 7;
constexpr int kTicksToRest = 20;
// One that will not lie still settles at its first contact after this, or in a current the next.
constexpr int kLongestTumble = 4 * kTicksPerSecond;
constexpr int kLongestDrift = 10 * kTicksPerSecond;

// In the queue's budget.
constexpr int kEffortOfBody = 4;

// Where a body may settle, from its own cell, and on so many layers from there up.
constexpr std::array<Int3, 5> kBerths{{{}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}};
constexpr int kLayersSearched = 4;

// They share their speeds along the axis on which they were farthest apart when last sifted, and
// ease out of each other. Only speeds change, so neither is pushed into the grid.
[[gnu::noinline, gnu::section(".text.bodies")]] void collide(Body& a, Body& b) {
  Int3 apart = b.centre.local - a.centre.local;
  if (a.centre.corner != b.centre.corner) {
    if (!are_within(a.centre.corner, b.centre.corner, kChunkSide)) return;
    apart = apart + (b.centre.corner - a.centre.corner) * kUnit;
  }
  if (!is_within(apart, kSide - 1)) return;
  const Int3 before = apart - (b.velocity - a.velocity) * 2;
  Axis axis = &Int3::y;
  for (const Axis other : {&Int3::x, &Int3::z}) {
    if (std::abs(before.*other) > std::abs(before.*axis)) axis = other;
  }
  const int sign = before.*axis < 0 ? -1 : 1, overlap = kSide - sign * apart.*axis;
  const int closing = sign * (a.velocity.*axis - b.velocity.*axis) + overlap / 8;
  if (closing <= 0) return;
  a.velocity.*axis -= sign * closing / 2;
  b.velocity.*axis += sign * closing / 2;
}

// Returns whether a current carries it along.
[[gnu::noinline]] bool soak(Body& body, Grid& grid) {
  const Int3 cell = body.centre.cell(), current = current_at(grid, cell);
  if (liquid_at(grid, cell).level == 0) return false;
  body.velocity.x += (current.x - body.velocity.x) / 4;
  body.velocity.z += (current.z - body.velocity.z) / 4;
  body.velocity.y = std::max(body.velocity.y, current.y - Rubble::kFastestSinking);
  return (current.x | current.z) != 0 && body.age < kLongestDrift;
}

}  // namespace

[[gnu::hot]] Body* Rubble::loosen(const Int3& cell) {
  const std::optional<Contents> contents = full() ? std::nullopt : take_out(cell);
  return contents ? &release(*contents, cell) : nullptr;
}

[[gnu::hot]] std::optional<Contents> Rubble::take_out(const Int3& cell) {
  if (grid_.matter(cell) == kAir) return std::nullopt;
  Contents contents = grid_.at(cell);
  const Block left_behind = contents.custom ? std::exchange(contents.cube, kAir) : kAir;
  if (!simulation_.put(cell, {left_behind}, Cause::kAftermath)) return std::nullopt;
  return contents;
}

[[gnu::hot]] Body& Rubble::release(const Contents& contents, const Int3& cell) {
  return bodies_.grow() = {contents, Position::middle_of(cell)};
}

bool Rubble::is_free(const Int3& cell) {
  return grid_.matter(cell) == kAir && !simulation_.entities.reaches_into(cell) &&
         type_of(grid_.cube(cell)) != blocks::kPortal;
}

[[gnu::section(".text.bodies")]] void Rubble::tick() {
  if (!next_) {
    ticks_ = bodies_.empty() ? 0 : ticks_ + 1;
    jostle();
    simulation_.updates.spend_on_moving(kEffortOfBody * bodies_.size());
  }
  for (unsigned i = next_.value_or(0); i < bodies_.size();) {
    Body& body = bodies_[i];
    const Body before = body;
    Loads loads;
    const bool is_back = has_come_to_rest(body, loads) && settle(body, loads);
    if (grid_.stalled()) {
      body = before;
      next_ = i;
      return;
    }
    if (loads.struck) collapse_.note_load(*loads.struck, loads.impact);
    if (loads.settled_in) collapse_.note_load(*loads.settled_in);
    if (is_back) {
      bodies_.remove(i);
    } else {
      ++i;
    }
  }
  next_.reset();
}

// Half of the pairs take their turn in each tick, and are sifted with one subtraction. A body's
// code has ten bits for each axis, in sixteenths of a block, and two codes match if each of those
// differs by less than a block.
[[gnu::section(".text.bodies")]] void Rubble::jostle() {
  constexpr std::uint32_t kEachAxis = 1 | 1 << 10 | 1 << 20;
  constexpr std::uint32_t kBlock = 16 * kEachAxis, kBeyondTwoBlocks = (1024 - 32) * kEachAxis;
  std::array<std::uint32_t, kMostBodies> codes;
  for (unsigned i = 0; i < bodies_.size(); ++i) {
    const auto& [corner, local] = bodies_[i].centre;
    const auto [x, y, z] = ((corner & 63) * 16 + (local >> 12)) & 1023;
    codes[i] = x | y << 10 | z << 20;
    if ((i + ticks_) % 2 != 0) continue;
    const std::uint32_t biased = codes[i] + kBlock;
#pragma GCC unroll 8
    for (unsigned j = 0; j < i; ++j) {
      if (((biased - codes[j]) & kBeyondTwoBlocks) == 0) [[unlikely]]
        collide(bodies_[j], bodies_[i]);
    }
  }
}

// Moves it on by a tick.
[[gnu::section(".text.bodies")]] bool Rubble::has_come_to_rest(Body& body, Loads& loads) {
  if (body.age >= kLongestFall) return true;
  ++body.age;
  const bool is_carried = grid_.cube(body.centre.cell()) != kAir && soak(body, grid_);
  const bool drops = body.spin == Int3{} && body.velocity.x == 0 && body.velocity.z == 0;
  const std::optional<Body::Contact> contact = body.advance(grid_);
  if (contact && contact->buried) return true;  // by another that has settled, or by the player
  if (contact && contact->speed > kSpeedPerWeight && (grid_.matter(contact->cell) & kBuilt) != 0) {
    const int weight = strength_of(grid_.types()[body.block()]).weight;
    loads.struck = contact->cell;
    loads.impact = weight * (contact->speed / kSpeedPerWeight);
  }
  const bool slow = is_carried ? taxicab(body.velocity) < kSlow / 4
                               : taxicab(body.velocity) < kSlow && taxicab(body.spin) < kSlowSpin;
  body.slow_for = slow ? std::min(body.slow_for + 1, kTicksToRest) : 0;
  const bool has_landed = slow && contact && contact->cell.y < body.centre.cell().y;
  return body.slow_for == kTicksToRest ||
         (contact && !is_carried && (drops || has_landed || body.age > kLongestTumble));
}

// Takes the nearest free cell. If nothing is under that, the body drops from it, squarely.
bool Rubble::settle(Body& body, Loads& loads) {
  const Int3 own = body.centre.cell();
  const auto drop_from = [&body](const Int3& cell) {
    body = {.contents = body.contents, .centre = Position::middle_of(cell), .age = body.age};
    return false;
  };
  for (int layer = 0; layer < kLayersSearched; ++layer) {
    for (const Int3& berth : kBerths) {
      const Int3 cell = own + berth + kUp * layer;
      if (!is_free(cell)) continue;
      const Block under = grid_.matter(cell - kUp);
      if (under == kAir && body.age < kLongestFall) return drop_from(cell);
      if ((under & kBuilt) != 0) loads.settled_in = cell;
      return put_back(body.contents, cell);
    }
  }
  return drop_from(own + kUp * kLayersSearched);
}

// From now on it counts as built: it has weight, and is no longer ground.
bool Rubble::put_back(Contents contents, const Int3& cell) {
  if (contents.custom) {
    contents.custom->block |= kBuilt;
    contents.cube = is_lava(grid_.cube(cell)) ? kAir : grid_.cube(cell);
  } else {
    contents.cube |= kBuilt;
  }
  return simulation_.put(cell, contents, Cause::kAftermath);
}

}  // namespace engine
