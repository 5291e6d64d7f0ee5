#include "engine/play/portals.hpp"

#include <utility>

namespace engine {
namespace {

constexpr unsigned kLongestCollapse = 120 * kTicksPerSecond;

}  // namespace

void Portals::tick() {
  if (!physics_.player.is_present()) return;
  const std::optional<Int3> portal = portal_touched();
  if (!std::exchange(armed_, !portal) || !portal) return;

  const bool returning = world_.dimension() == last_.w && *portal == last_.to;
  if (!leave_for(world_.dimension() ^ 1)) return;
  last_ = {*portal, returning ? last_.from : counterpart_of(*portal), world_.dimension()};
  arrive(last_.to);
}

std::optional<Int3> Portals::portal_touched() {
  const int top = physics_.player.camera().block().y;
  for (Int3 cell = physics_.player.feet().cell(); cell.y <= top; ++cell.y) {
    if (is_portal(cell)) return cell;
  }
  return std::nullopt;
}

bool Portals::leave_for(int w) {
  for (unsigned ticks = 0; !physics_.calm(); ++ticks) {
    if (ticks == kLongestCollapse) return false;
    physics_.tick();
    waiter_.wait();
  }
  physics_.particles.clear();
  while (!world_.enter(w)) {
    if (world_.saver().refused()) return false;
    waiter_.wait();
  }
  return true;
}

// In the dimension that has just been entered.
Int3 Portals::counterpart_of(const Int3& cell) {
  const auto map = [smaller = world_.dimension() % 2 == 1](std::int64_t at) {
    return (smaller ? at * kOneBlock / kScale : at * kOneBlock * kScale);
  };
  const Camera surface = world_.arrive({{{map(cell.x), 0, map(cell.z)}}, true});
  physics_.player.place(
      {surface.position, physics_.player.camera().yaw, physics_.player.camera().pitch});
  const Int3 top = surface.block();
  return is_portal(top - kUp) ? top - kUp : top;
}

// Nothing solid is replaced. Over water or nothing, a new portal gets a stone to stand on.
void Portals::arrive(const Int3& cell) {
  Walker& player = physics_.player;
  Camera camera = player.camera();
  camera.position =
      Position::middle_of(cell).moved(kUp * (player.physique.eye() - kUnit / 2)).in_world();
  player.place(camera);
  player.release();

  Grid& grid = physics_.grid;
  if (is_portal(cell) || grid.is_solid(grid.cube(cell))) return;
  grid.put(cell, {blocks::kPortal | kBuilt});
  if (grid.matter(cell - kUp) == kAir) grid.put(cell - kUp, {blocks::kStone});
}

}  // namespace engine
