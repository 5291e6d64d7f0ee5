#include "engine/physics/liquids.hpp"

#include "engine/content/machines.hpp"

namespace engine {
namespace {

// 4 blocks a second, and 1.
constexpr int kWaterCurrent = 4 * kUnit / kTicksPerSecond, kLavaCurrent = kWaterCurrent / 4;

}  // namespace

bool is_watertight(const Contents& contents, const BlockTable& types) {
  const auto& [cube, custom] = contents;
  if (!custom) return cube != kAir && liquid_in(cube, types).fluid == Fluid::kNone;
  const bool is_ajar = is_hinged(custom->design) && is_on(*custom);
  return !is_ajar && !is_passable(types.shape_of(*custom));
}

Int3 current_at(Grid& grid, const Int3& cell) {
  const Liquid own = liquid_at(grid, cell);
  if (!own.is_flowing()) return {};
  const int speed = own.is_water() ? kWaterCurrent : kLavaCurrent;
  if (own.level == Liquid::kFalling) return kUp * -speed;
  Int3 slope;
  for (const Int3& side : std::span(kFaces).subspan(kFirstSide)) {
    if (is_watertight(grid, cell + side)) continue;
    const Liquid beside = liquid_at(grid, cell + side);
    if (beside.level != Liquid::kFalling) slope = slope + side * (own.depth() - beside.depth());
  }
  const int steepest = std::max(std::abs(slope.x), std::abs(slope.z));
  return steepest == 0 ? Int3{} : slope * speed / steepest;
}

}  // namespace engine
