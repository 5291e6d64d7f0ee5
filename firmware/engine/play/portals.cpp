#include "engine/play/portals.hpp"

#include <array>
#include <utility>

namespace engine {
namespace {

constexpr unsigned kLongestCollapse = 120 * kTicksPerSecond;

}  // namespace

// A stage that cannot end yet leaves the next ones undone.
void Portals::tick(std::span<Player> players) {
  if (stage_ == Stage::kWatching) watch(players);
  if (stage_ == Stage::kSettling) settle();
  if (stage_ == Stage::kSaving) leave();
  if (stage_ == Stage::kFinding) find_counterpart();
  if (stage_ == Stage::kArriving) arrive(players);
  if (stage_ != Stage::kWatching) simulation_.grid.stall();
}

std::optional<Int3> Portals::portal_touched(const Walker& walker) {
  const int top = walker.camera().block().y;
  for (Int3 cell = walker.feet().cell(); cell.y <= top; ++cell.y) {
    if (is_portal(cell)) return cell;
  }
  return std::nullopt;
}

void Portals::watch(std::span<Player> players) {
  for (Player& player : players) {
    if (!player.walker.is_present() || !player.has_settled()) continue;
    const std::optional<Int3> portal = portal_touched(player.walker);
    if (simulation_.grid.stalled() && player.is_remote) {
      simulation_.grid.resume();
      continue;
    }
    if (simulation_.grid.stalled()) return;
    if (!std::exchange(player.portals_armed, !portal) || !portal) continue;
    entered_ = *portal;
    ticks_settling_ = 0;
    stage_ = Stage::kSettling;
    return;
  }
}

// The world's ticks run as fast as they can, one at each call.
void Portals::settle() {
  if (!simulation_.is_in_mid_tick() && simulation_.is_ready_to_leave()) {
    stage_ = Stage::kSaving;
  } else if (ticks_settling_ == kLongestCollapse) {
    stage_ = Stage::kWatching;
  } else if (simulation_.tick()) {
    ++ticks_settling_;
  }
}

void Portals::leave() {
  World& world = simulation_.world;
  const bool returning = world.dimension() == last_.w && entered_ == last_.to;
  if (!world.enter(world.dimension() ^ 1)) {
    if (world.saver().refused()) stage_ = Stage::kWatching;
    return;
  }
  simulation_.change_dimension();
  stage_ = returning ? Stage::kArriving : Stage::kFinding;
  if (returning) last_ = {entered_, last_.from, world.dimension()};
}

void Portals::find_counterpart() {
  World& world = simulation_.world;
  const auto map = [smaller = world.dimension() % 2 == 1](std::int64_t at) {
    return (smaller ? at * kOneBlock / kScale : at * kOneBlock * kScale);
  };
  if (!surface_) surface_ = world.try_to_arrive({{{map(entered_.x), 0, map(entered_.z)}}, true});
  if (!surface_) return;
  const Int3 top = surface_->block();
  const bool is_there = is_portal(top - kUp);
  if (simulation_.grid.stalled()) return;
  surface_.reset();
  last_ = {entered_, is_there ? top - kUp : top, world.dimension()};
  stage_ = Stage::kArriving;
}

// Nothing solid is replaced. Over water or nothing, a new portal gets a stone to stand on.
void Portals::arrive(std::span<Player> players) {
  const Int3& cell = last_.to;
  for (Player& player : players) {
    player.walker.stand_at(Position::middle_of(cell).moved(kUp * (-kUnit / 2)));
    player.portals_armed = false;
  }
  Grid& grid = simulation_.grid;
  if (!is_portal(cell) && !grid.is_solid(grid.cube(cell))) {
    const std::array<BlockChange, 2> both{
        {{cell, {blocks::kPortal | kBuilt}}, {cell - kUp, {blocks::kStone}}}};
    const std::size_t count = grid.matter(cell - kUp) == kAir ? 2 : 1;
    simulation_.change({.blocks = std::span(both).first(count)}, Cause::kAftermath);
  }
  if (!grid.stalled()) stage_ = Stage::kWatching;
}

}  // namespace engine
