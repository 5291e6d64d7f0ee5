#include "engine/physics/walker.hpp"

#include <algorithm>

#include "engine/physics/liquids.hpp"

namespace engine {
namespace {

using namespace control;

constexpr int per_tick(int blocks_per_second) {
  return blocks_per_second * kUnit / static_cast<int>(kTicksPerSecond);
}

// These are for the usual size of block. The first are in blocks a second.
constexpr int kWalking = 8, kRunning = 16, kCreeping = 4, kSwimming = 5;
constexpr int kJumpSpeed = per_tick(12);  // rises 2.3 blocks
constexpr int kFastestFall = per_tick(60);
constexpr int kFloatSpeed = per_tick(2);
// The most that the speed changes by in a tick, but for gravity.
constexpr int kGrip = per_tick(2), kWaterDrag = per_tick(1);

constexpr int kStep = kUnit;
// A swimmer floats with the surface between these two, and can climb a bank a block above it.
constexpr int kWaist = 2 * kUnit, kChest = kUnit * 5 / 2;
constexpr int kLowestEye = kUnit / 2;

// However large the blocks, a step takes a slab with a carpet on it.
constexpr int kLeastStep = 5 * kTexel;
// How far someone who is put inside the ground climbs in a tick.
constexpr int kClimbOut = 4 * kUnit;
constexpr int kTicksAhead = 16;

constexpr Controls kMoves = kForward | kBack | kLeft | kRight | kJump | kSink;

void approach(int& speed, int wanted, int most) {
  speed += std::clamp(wanted - speed, -most, most);
}

}  // namespace

void Walker::place(const Camera& camera) {
  camera_ = camera;
  height_ = physique.standing();
  eye_ = physique.eye();
  feet_ = Position::of(camera.position).moved(kUp * -eye_);
  velocity_ = {};
  grounded_ = false;
  hovering_ = true;
}

void Walker::stand_at(const Position& feet) {
  place({feet.moved(kUp * physique.eye()).in_world(), camera_.yaw, camera_.pitch});
  release();
}

[[gnu::cold]] void Walker::assume(const Posture& posture) {
  height_ = posture.crouches ? physique.crouching() : physique.standing();
  eye_ = std::clamp(posture.eye, 0, height_);
  camera_ = {posture.feet.moved(kUp * eye_).in_world(), posture.yaw, posture.pitch};
  camera_.confine();
  feet_ = Position::of(camera_.position).moved(kUp * -eye_);
  gait = posture.gait;
  motion_ = posture.motion;
  hovering_ = posture.hovers;
}

Posture Walker::posture() const {
  return {feet_,    eye_, camera_.yaw, camera_.pitch, gait, motion_, height_ < physique.standing(),
          hovering_};
}

Bounds Walker::bounds() const {
  const int half = physique.half_width();
  return {feet_.local - Int3{half, 0, half}, feet_.local + Int3{half, height_, half}};
}

bool Walker::can_stand(Grid& grid) const {
  Bounds sole = bounds();
  sole.high.y = sole.low.y;
  sole.low.y -= kTexel;
  return grid.obstructs(feet_.corner, sole) && !grid.obstructs(feet_.corner, bounds());
}

bool Walker::reaches_into(const Int3& cell) const {
  if (gait == Gait::kGhost || !are_within(cell, feet_.cell(), kChunkSide)) return false;
  const Bounds box = bounds();
  const Int3 start = (cell - feet_.corner) * kUnit;
  return std::ranges::all_of(kAxes, [&](Axis axis) {
    return box.low.*axis < start.*axis + kUnit && start.*axis < box.high.*axis;
  });
}

void Walker::tick(Controls controls, Grid& grid) {
  Walker next = *this;
  next.move(controls, grid);
  if (!grid.stalled()) *this = next;
}

void Walker::move(Controls controls, Grid& grid) {
  Camera flown{{}, camera_.yaw, camera_.pitch};
  flown.fly(gait == Gait::kWalk ? controls & ~kFast : controls);
  const auto scaled = [this](std::int64_t way) { return physique.scaled(static_cast<int>(way)); };
  const Int3 flight{scaled(flown.position.x), scaled(flown.position.y), scaled(flown.position.z)};
  hovering_ = hovering_ && (controls & kMoves) == 0;

  motion_ = Character::Motion::kStanding;
  const bool crouches = gait == Gait::kWalk && grounded_ && (controls & kSink) != 0;
  if (gait == Gait::kGhost) {
    feet_ = feet_.moved(flight);
    velocity_ = {};
  } else if (!hovering_ && find_room(crouches ? physique.crouching() : physique.standing(), grid)) {
    if (gait == Gait::kWalk) {
      walk(controls, flight, grid);
    } else {
      velocity_ = flight;
      for (const Axis axis : kAxes) sweep(axis, flight.*axis, grid);
    }
    grid.expect(feet_.moved(velocity_ * kTicksAhead).cell());
  }

  const int level = height_ - physique.brow();
  eye_ = std::clamp(eye_ + (level - eye_) / 4 + kTexel / 8, physique.scaled(kLowestEye), level);
  flown.position = feet_.moved(kUp * eye_).in_world();
  flown.confine();
  camera_ = flown;
  feet_ = Position::of(camera_.position).moved(kUp * -eye_);
}

// Stands up if it can, else crouches, else climbs. Returns whether it is clear of everything.
bool Walker::find_room(int height, Grid& grid) {
  const auto fits = [&](int tried) {
    height_ = tried;
    return !grid.obstructs(feet_.corner, bounds());
  };
  for (int climbed = 0; climbed < kClimbOut && !grid.stalled(); climbed += kTexel) {
    if (fits(height) || fits(physique.crouching())) return true;
    feet_.local.y = (feet_.local.y & -kTexel) + kTexel;
    velocity_ = {};
  }
  return false;
}

void Walker::walk(Controls controls, const Int3& flight, Grid& grid) {
  const auto is_wet_at = [&](int height) {
    const Position point = feet_.moved(kUp * height);
    const Block cube = grid.cube(point.cell());
    return cube != kAir && !grid.is_solid(cube) &&
           (point.local.y & (kUnit - 1)) < depth_of(cube) * kTexel;
  };
  const auto scaled = [this](int usual) { return physique.scaled(usual); };
  const bool swimming = is_wet_at(std::min(scaled(kWaist), height_));
  const int pace = swimming                          ? kSwimming
                   : height_ == physique.crouching() ? kCreeping
                   : (controls & kFast) != 0         ? kRunning
                                                     : kWalking;
  using Motion = Character::Motion;
  if ((flight.x | flight.z) != 0) motion_ = pace == kRunning ? Motion::kRunning : Motion::kWalking;
  if (swimming) motion_ = Motion::kSwimming;
  const Int3 current = current_at(grid, feet_.cell());
  approach(velocity_.x, flight.x * pace / kBlocksPerSecond + current.x, scaled(kGrip));
  approach(velocity_.z, flight.z * pace / kBlocksPerSecond + current.z, scaled(kGrip));

  if (swimming) {
    const int stroke = axis(controls, kJump, kSink) * per_tick(kSwimming);
    const int lift = is_wet_at(scaled(kChest)) && current.y == 0 ? kFloatSpeed : 0;
    approach(velocity_.y, scaled(stroke != 0 ? stroke : lift) + current.y,
             std::max(scaled(kWaterDrag), std::abs(velocity_.y) / 4));
  } else if (grounded_ && (controls & kJump) != 0) {
    velocity_.y = scaled(kJumpSpeed);
  } else {
    velocity_.y = std::max(velocity_.y - scaled(kGravity), -scaled(kFastestFall));
  }

  const int step = std::max(scaled(kStep), kLeastStep);
  stride(swimming ? scaled(kChest) + std::max(step, kUnit) : grounded_ ? step : 0, grid);
  const bool stopped = !sweep(&Int3::y, velocity_.y, grid);
  grounded_ = stopped && velocity_.y < 0;
  if (stopped) velocity_.y = 0;
}

// Moves on the level. If that meets something, it tries up, across and down again instead.
void Walker::stride(int highest_step, Grid& grid) {
  const Position start = feet_;
  if (slide(velocity_, grid) || highest_step == 0) return;
  const Position stopped = feet_;
  const auto progress = [&](const Position& end) {
    return std::abs(end.local.x - start.local.x) + std::abs(end.local.z - start.local.z);
  };

  feet_ = start;
  sweep(&Int3::y, highest_step, grid);
  slide(velocity_, grid);
  sweep(&Int3::y, start.local.y - feet_.local.y, grid);
  if (progress(feet_) <= progress(stopped)) feet_ = stopped;
  eye_ -= feet_.local.y - start.local.y;
}

bool Walker::slide(const Int3& by, Grid& grid) {
  const bool along_x = sweep(&Int3::x, by.x, grid);
  return sweep(&Int3::z, by.z, grid) && along_x;
}

// Goes as far as it can, and returns whether that was all the way. All that the box would pass
// through is looked at, so no speed takes it through anything.
bool Walker::sweep(Axis axis, int distance, Grid& grid) {
  if (distance == 0) return true;
  const Bounds box = bounds();
  const auto can_go = [&](int length) {
    Bounds path = box;
    path.low.*axis = distance > 0 ? box.high.*axis : box.low.*axis - length;
    path.high.*axis = path.low.*axis + length;
    return !grid.obstructs(feet_.corner, path);
  };
  if (can_go(std::abs(distance))) {
    feet_.local.*axis += distance;
    return true;
  }
  // Whatever is in the way begins on a plane between texels.
  int length = (distance > 0 ? -(box.high.*axis) : box.low.*axis) & (kTexel - 1);
  while (can_go(length + 1)) length += kTexel;
  feet_.local.*axis += distance > 0 ? length : -length;
  return false;
}

void Walker::add_to(Digest& digest) const {
  digest.add(feet_);
  digest.add(velocity_);
  digest.add(camera_.yaw, camera_.pitch, gait, height_, eye_, grounded_, hovering_);
}

}  // namespace engine
