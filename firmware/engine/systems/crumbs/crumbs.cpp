#include "engine/systems/crumbs/crumbs.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kSpread = kUnit * 3 / 8;
constexpr int kLeap = kUnit / 9;
constexpr int kHalfSize = kUnit / 12;

// The blocks of texels that are evenly spread through a custom block, or else the cube.
std::array<Block, Crumbs::kPerBlock> samples_of(const Contents& contents, const BlockTable& types) {
  std::array<Block, Crumbs::kPerBlock> samples;
  samples.fill(contents.custom ? contents.custom->block : contents.cube);
  if (!contents.custom) return samples;
  Design design = types.design(contents.custom->design);
  const auto count = std::ranges::remove(design.cells, kAir).begin() - design.cells.begin();
  for (int i = 0; i < Crumbs::kPerBlock && count > 0; ++i) {
    const Block block = design.cells[i * count / Crumbs::kPerBlock];
    if (block != Design::kInherit) samples[i] = block;
  }
  return samples;
}

}  // namespace

void Crumb::advance(Grid& grid) {
  ++age;
  velocity.y -= kGravity;
  const auto can_reach = [&](const Position& next) {
    if (grid.obstacle_at(next) != Grid::Obstacle::kNone) return false;
    place = next;
    return true;
  };
  if (can_reach(place.moved(velocity))) return;
  for (const Axis axis : kAxes) {
    Position next = place;
    next.local.*axis += velocity.*axis;
    if (!can_reach(next)) velocity.*axis = -(velocity.*axis);
  }
  velocity = velocity * 5 / 8;
}

// Its place is its underside, so that it lies on the ground and not in it.
Box Crumb::box(const BlockTable& /*types*/) const {
  return {.centre = place.moved(kUp * kHalfSize).in_world(),
          .half_size = Int3{1, 1, 1} * kHalfSize,
          .top = colour,
          .side = colour,
          .faded = static_cast<std::uint8_t>(faded())};
}

void Crumbs::reset() {
  crumbs_.clear();
  moved_ = 0;
}

// They have the colours of what the cell held.
[[gnu::hot]] void Crumbs::hear(const Changed& changed) {
  if (changed.cause != Cause::kDug) return;
  const BlockTable& types = simulation_.grid.types();
  for (const Block block : samples_of(changed.before, types)) {
    const Int3 offset = simulation_.dice.roll_axes(kSpread);
    crumbs_.add({Position::middle_of(changed.cell).moved(offset), offset / 6 + kUp * kLeap,
                 offset.y > 0 ? types[block].top : types[block].side});
  }
}

void Crumbs::move() {
  for (; moved_ < crumbs_.size(); ++moved_) {
    Crumb next = crumbs_[moved_];
    next.advance(simulation_.grid);
    if (simulation_.grid.stalled()) return;
    crumbs_[moved_] = next;
  }
  moved_ = 0;
  simulation_.updates.spend_on_moving(crumbs_.size());
  crumbs_.remove_if([](const Crumb& crumb) { return crumb.age >= Crumb::kLife; });
}

}  // namespace engine
