#include "engine/systems/plants/saplings.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kTreeReach = kWidestTree / 2;
constexpr std::uint16_t kTicksPerTreeLayer = 8;

bool is_sapling(const Contents& contents) {
  return contents.custom && contents.custom->design == design::kSapling;
}

// Its leaves tell. Any others are an oak's.
Species species_of(const Custom& sapling) {
  const Block leaves = type_of(sapling.block);
  if (kBirchLeaves.has(leaves)) return Species::kBirch;
  if (kMapleLeaves.has(leaves)) return Species::kMaple;
  return kPineNeedles.has(leaves) ? Species::kPine : Species::kOak;
}

}  // namespace

struct Saplings::Growth {
  unsigned shape;  // the species, and above it the size
  int height;      // of the layer
  int z;           // of its row, from the trunk

  static Growth of(std::uint16_t detail) {
    return {detail & 15U, detail >> 4 & 31, (detail >> 9 & 31) - kTreeReach};
  }
  std::uint16_t detail() const { return shape | height << 4 | (z + kTreeReach) << 9; }
};

Saplings::Saplings(Simulation& simulation, Lighting& lighting, std::uint8_t first_number)
    : simulation_(simulation),
      grid_(simulation.grid),
      lighting_(lighting),
      sprout_(simulation.updates.define<&Saplings::sprout>(*this, first_number,
                                                           Whereabouts::kNearPlayers)),
      grow_(simulation.updates.define<&Saplings::grow>(*this, first_number + 1,
                                                       Whereabouts::kNearPlayers)) {}

[[gnu::hot]] void Saplings::notice(const Int3& cell, const Contents& contents) {
  if (!is_sapling(contents) || simulation_.updates.is_crowded()) return;
  const int ticks =
      (kLeastTicks + kMostTicks + simulation_.dice.roll(kMostTicks - kLeastTicks)) / 2;
  simulation_.updates.schedule_once(sprout_, {cell}, ticks);
}

bool Saplings::has_soil_and_room(const Int3& cell) {
  constexpr int kHeadroom = 4;
  const Block soil = grid_.cube(cell - kUp);
  const BlockTable& types = grid_.types();
  if (!types.is_mostly(soil, Material::kGrass) && !types.is_mostly(soil, Material::kEarth)) {
    return false;
  }
  for (int height = 0; height <= kHeadroom; ++height) {
    const Int3 above = cell + kUp * height;
    if (grid_.cube(above) != kAir || simulation_.entities.reaches_into(above)) return false;
  }
  return true;
}

// The sapling stays until its tree's first layer takes its place.
Verdict Saplings::sprout(const Update& update) {
  const Contents contents = grid_.at(update.cell);
  if (!is_sapling(contents)) return Verdict::kDone;
  const bool can_grow = has_soil_and_room(update.cell) && lighting_.is_lit(update.cell);
  if (grid_.stalled()) return Verdict::kDone;
  const unsigned size = simulation_.dice.roll(99) & (Woods::kSizes - 1);
  const Growth first{static_cast<unsigned>(species_of(*contents.custom)) | size << 2, 0, 0};
  if (!can_grow || !simulation_.updates.schedule(grow_, {update.cell, first.detail()})) {
    notice(update.cell, contents);
  }
  return Verdict::kDone;
}

// One row. It stops if the tree has been cut meanwhile.
[[gnu::cold]] Verdict Saplings::grow(const Update& update) {
  constexpr int kEffortOfShape = 24, kEffortOfTreeBlock = 5;  // in the queue's budget
  const Int3& foot = update.cell;
  Growth growth = Growth::of(update.detail);
  if (shape_of_ != growth.shape) {
    shape_of_ = growth.shape;
    shape_ = Woods::shape_of(simulation_.world.terrain(), static_cast<Species>(growth.shape & 3),
                             static_cast<int>(growth.shape >> 2));
  }
  const Int3 middle = foot + kUp * growth.height;
  if (grid_.matter(growth.height == 0 ? foot : middle - kUp) == kAir) return Verdict::kDone;

  int effort = growth.height == 0 ? kEffortOfShape : 1;
  for (Int3 at{-kTreeReach, growth.height, growth.z}; at.x <= kTreeReach; ++at.x) {
    const Block block = shape_.block(at);
    if (block == kAir) continue;
    effort += kEffortOfTreeBlock;
    const Contents now = grid_.at(foot + at);
    const bool is_free = now == Contents{} || (at == Int3{} && is_sapling(now));
    if (is_free && !simulation_.entities.reaches_into(foot + at)) {
      simulation_.put(foot + at, {block}, Cause::kWorld);
    }
  }
  if (grid_.stalled()) return Verdict::kDone;
  simulation_.updates.spend(effort);

  const bool ends_layer = growth.height == 0 || growth.z >= kTreeReach;
  growth = ends_layer ? Growth{growth.shape, growth.height + 1, -kTreeReach}
                      : Growth{growth.shape, growth.height, growth.z + 1};
  const bool is_grown = growth.height >= shape_.tuft(0).top;
  return is_grown || simulation_.updates.schedule(grow_, {foot, growth.detail()},
                                                  ends_layer ? kTicksPerTreeLayer : 0)
             ? Verdict::kDone
             : Verdict::kNextTick;
}

}  // namespace engine
