#include "engine/physics/liquids.hpp"

#include "engine/content/machines.hpp"

namespace engine {
namespace {

// 4 blocks a second, and 1.
constexpr int kWaterCurrent = 4 * kUnit / kTicksPerSecond, kLavaCurrent = kWaterCurrent / 4;

}  // namespace

// A portal looks like water, but stays where it is.
[[gnu::noinline]] Liquid liquid_in_other_type(Block cube, const BlockTable& types) {
  if (has_flowed(cube)) return flowed_liquid(cube);
  if (is_lava(cube)) return {Fluid::kLava, Liquid::kStill};
  const Block type = type_of(cube);
  if (type >= kNaturalTypes && type < kFirstOwnType) return {};
  return types.kind_of(type) == Kind::kWater ? Liquid{Fluid::kWater, Liquid::kStill} : Liquid{};
}

[[gnu::noinline]] Liquid liquid_at(Grid& grid, const Int3& cell) {
  return liquid_in(grid.cube(cell), grid.types());
}

LiquidsRound liquids_round(Grid& grid, const Int3& cell) {
  LiquidsRound round;
  std::ranges::transform(grid.cubes_round(cell), round.begin(),
                         [&grid](Block cube) { return liquid_in(cube, grid.types()); });
  return round;
}

[[gnu::noinline]] bool is_watertight(Grid& grid, const Int3& cell) {
  return is_watertight(grid.at(cell), grid.types());
}

[[gnu::noinline]] bool is_watertight(const Contents& contents, const BlockTable& types) {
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
