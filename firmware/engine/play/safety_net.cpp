#include "engine/play/safety_net.hpp"

namespace engine {
namespace {

// The first leaves time to start flying, or to steer back over the edge.
constexpr unsigned kTicksOfGrace = 2 * kTicksPerSecond;
constexpr unsigned kTicksPerLook = kTicksPerSecond / 4;
constexpr int kDepthOfVoid = 1000;   // in blocks
constexpr int kFarthestSearch = 10;  // likewise, along the three axes together

// Each moves the walker only if they are safe there, and returns whether they are.
bool stand_at(const Position& feet, Walker& walker, Grid& grid) {
  Walker moved = walker;
  moved.stand_at(feet);
  if (!moved.can_stand(grid) || grid.stalled()) return false;
  walker = moved;
  return true;
}

bool stand_on(const Int3& cell, Walker& walker, Grid& grid) {
  return grid.is_solid(grid.cube(cell)) &&
         stand_at(Position::middle_of(cell).moved(kUp * (kUnit / 2)), walker, grid);
}

}  // namespace

void SafetyNet::tick(Walker& walker, Simulation& simulation) {
  if (stage_ == Stage::kWatching) stage_ = watch(walker, simulation.world);
  while (stage_ != Stage::kWatching) {
    const Stage next = stage_ == Stage::kUnderfoot      ? search_underfoot(walker, simulation)
                       : stage_ == Stage::kRoundFooting ? search_round_footing(walker, simulation)
                       : stage_ == Stage::kBeginning ? go_to_beginning(walker, simulation)
                                                     : search_along_sight(walker, simulation.grid);
    if (simulation.grid.stalled()) return;
    stage_ = next;
    tried_ = 0;
  }
}

SafetyNet::Stage SafetyNet::watch(const Walker& walker, const World& world) {
  if (walker.is_on_ground()) {
    footing_ = walker.feet();
    footing_dimension_ = world.dimension();
  }
  ticks_falling_ = walker.is_falling() ? ticks_falling_ + 1 : 0;
  if (ticks_falling_ < kTicksOfGrace || ticks_falling_ % kTicksPerLook != 0) return stage_;
  const Int3 cell = walker.feet().cell();
  return world.terrain().covers(cell.x, cell.z) ? stage_ : Stage::kUnderfoot;
}

// With no terrain, only a chunk that has been touched can have a block.
SafetyNet::Stage SafetyNet::search_underfoot(const Walker& walker, Simulation& simulation) {
  Grid& grid = simulation.grid;
  const Int3 feet = walker.feet().cell();
  const ChunkAddress lowest = ChunkAddress::holding(feet - kUp * kDepthOfVoid, 0);
  const std::optional<std::uint64_t> touched = simulation.world.touched_above(lowest);
  if (!touched) grid.stall();
  for (; touched && tried_ <= kDepthOfVoid; ++tried_) {
    const Int3 at = feet - kUp * tried_;
    if ((*touched >> ((at.y >> kChunkBits) - lowest.at.y) & 1) == 0) continue;
    if (grid.at(at) != Contents{} || grid.stalled()) return Stage::kWatching;
  }
  return Stage::kRoundFooting;
}

// The last of it was the very edge, so the middle of the nearest block is safer.
SafetyNet::Stage SafetyNet::search_round_footing(Walker& walker, Simulation& simulation) {
  if (!footing_ || footing_dimension_ != simulation.world.dimension()) return Stage::kBeginning;
  Grid& grid = simulation.grid;
  const Int3 under = footing_->cell() - kUp;
  int count = 0;
  const auto ends_search = [&](const Int3& aside) {
    if (count++ < tried_) return false;
    if (stand_on(under + aside, walker, grid) || grid.stalled()) return true;
    ++tried_;
    return false;
  };
  for (int distance = 0; distance <= kFarthestSearch; ++distance) {
    for (int y = -distance; y <= distance; ++y) {
      const int rest = distance - std::abs(y);
      for (int x = -rest; x <= rest; ++x) {
        const int z = rest - std::abs(x);
        if (ends_search({x, y, z}) || ends_search({x, y, -z})) return Stage::kWatching;
      }
    }
  }
  return stand_at(*footing_, walker, grid) ? Stage::kWatching : Stage::kBeginning;
}

SafetyNet::Stage SafetyNet::go_to_beginning(Walker& walker, Simulation& simulation) {
  World& world = simulation.world;
  if (!beginning_) beginning_ = world.beginning();
  const std::optional<Camera> camera = world.try_to_arrive(*beginning_);
  if (!camera) {
    simulation.grid.stall();
    return stage_;
  }
  beginning_.reset();
  walker.place(*camera);
  if (world.terrain().covers(camera->block().x, camera->block().z)) {
    walker.release();
    return Stage::kWatching;
  }
  sight_.emplace(*camera, kGreatestNearView);
  return sight_->advance() ? Stage::kAlongSight : Stage::kWatching;
}

// At each solid cell, it climbs to the top of the blocks there.
SafetyNet::Stage SafetyNet::search_along_sight(Walker& walker, Grid& grid) {
  for (bool in_sight = true; in_sight; in_sight = sight_->advance(), tried_ = 0) {
    for (;; ++tried_) {
      const Int3 cell = sight_->cell() + kUp * tried_;
      if (stand_on(cell, walker, grid) || grid.stalled()) return Stage::kWatching;
      if (!grid.is_solid(grid.cube(cell))) break;
    }
  }
  walker.gait = Gait::kFly;
  return Stage::kWatching;
}

}  // namespace engine
