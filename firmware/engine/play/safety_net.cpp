#include "engine/play/safety_net.hpp"

#include "engine/base/sight.hpp"

namespace engine {
namespace {

// The first leaves time to start flying, or to steer back over the edge.
constexpr unsigned kTicksOfGrace = 2 * kTicksPerSecond;
constexpr unsigned kTicksPerLook = kTicksPerSecond / 4;
constexpr int kFarthestSearch = 10;  // in blocks, along the three axes together

}  // namespace

void SafetyNet::forget() {
  footing_.reset();
  ticks_falling_ = 0;
}

void SafetyNet::tick() {
  const Walker& player = physics_.player;
  if (player.is_on_ground()) {
    footing_ = player.feet();
    footing_dimension_ = world_.dimension();
  }
  ticks_falling_ = player.is_falling() ? ticks_falling_ + 1 : 0;
  if (ticks_falling_ < kTicksOfGrace || ticks_falling_ % kTicksPerLook != 0) return;
  if (!physics_.grid.is_over_void(player.feet().cell())) return;
  if (!return_to_footing()) return_to_beginning();
}

// Each returns whether the player is now safe.
bool SafetyNet::stand_at(const Position& feet) {
  Walker& player = physics_.player;
  Camera camera = player.camera();
  camera.position = feet.moved(kUp * player.physique.eye()).in_world();
  player.place(camera);
  player.release();
  return player.can_stand(physics_.grid);
}

bool SafetyNet::stand_on(const Int3& cell) {
  return physics_.grid.is_solid(physics_.grid.cube(cell)) &&
         stand_at(Position::middle_of(cell).moved(kUp * (kUnit / 2)));
}

// The last of it was the very edge, so the middle of the nearest block is safer.
bool SafetyNet::return_to_footing() {
  if (!footing_ || footing_dimension_ != world_.dimension()) return false;
  const Int3 under = footing_->cell() - kUp;
  for (int distance = 0; distance <= kFarthestSearch; ++distance) {
    for (int y = -distance; y <= distance; ++y) {
      const int rest = distance - std::abs(y);
      for (int x = -rest; x <= rest; ++x) {
        const int z = rest - std::abs(x);
        if (stand_on(under + Int3{x, y, z}) || stand_on(under + Int3{x, y, -z})) return true;
      }
    }
  }
  return stand_at(*footing_);
}

void SafetyNet::return_to_beginning() {
  Walker& player = physics_.player;
  Grid& grid = physics_.grid;
  const Camera beginning = world_.arrive(world_.beginning());
  player.place(beginning);
  if (world_.terrain().covers(beginning.block().x, beginning.block().z)) return player.release();
  for (Sight sight(beginning, kGreatestView); sight.advance();) {
    for (Int3 cell = sight.cell(); grid.is_solid(grid.cube(cell)); ++cell.y) {
      if (stand_on(cell)) return;
    }
  }
  player.place(beginning);
  player.gait = Gait::kFly;
}

}  // namespace engine
