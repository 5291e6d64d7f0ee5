#include "engine/systems/plants/grass.hpp"

namespace engine {
namespace {

// Grass waits long, so it takes only the first places of the queue. Rounds finds what it drops.
constexpr unsigned kPlacesForGrass = UpdateQueue::kCrowd / 2;
constexpr int kCellsRound = 27;

constexpr Int3 cell_round(const Int3& middle, int n) {
  return middle + Int3{n % 3 - 1, n / 9 - 1, n / 3 % 3 - 1};
}

// Dyed earth is left alone, since imports use it for paths and fields.
constexpr bool is_earth(Block cube) { return kEarth.has(cube) || type_of(cube) == blocks::kEarth; }

bool is_grass(Block cube, const BlockTable& types) {
  if (type_of(cube) < kNaturalTypes) return kGrass.has(type_of(cube));
  return types.is_mostly(cube, Material::kGrass);
}

}  // namespace

Grass::Grass(Simulation& simulation, Lighting& lighting, std::uint8_t first_number)
    : simulation_(simulation),
      grid_(simulation.grid),
      lighting_(lighting),
      sow_(simulation.updates.define<&Grass::sow>(*this, first_number, Whereabouts::kNearPlayers)),
      grow_(simulation.updates.define<&Grass::grow>(*this, first_number + 1,
                                                    Whereabouts::kNearPlayers)) {}

void Grass::look_round(const Int3& cell) {
  UpdateQueue& updates = simulation_.updates;
  if (updates.size() < kPlacesForGrass) updates.schedule_once(sow_, {cell}, 1);
}

[[gnu::hot]] void Grass::hear(const Changed& changed) {
  const auto is_turf = [this](Block cube) {
    return cube != kAir && (is_earth(type_of(cube)) || is_grass(cube, grid_.types()));
  };
  if (changed.cause == Cause::kDug || is_turf(changed.before.cube) || is_turf(changed.after.cube)) {
    look_round(changed.cell);
  }
}

// Each look covers three cells each way, and these cover all that the lamp can light.
void Grass::light_up(const Int3& cell) {
  static_assert(Lighting::kLampReach == 4);
  for (int n = 0; n < 2 * kCellsRound / 3; ++n) look_round(cell + cell_round({}, n) * 3 - kUp);
}

// Only a few places where the two lie side by side, since it spreads on from there by itself.
void Grass::find(const Int3& first, std::span<const Block, kChunkArea> layer) {
  int to_find = 4;
  for (int index = 0; index < kChunkArea && to_find > 0; ++index) {
    if (!is_earth(layer[index])) [[likely]]
      continue;
    for (const int beside : {index - 1, index + 1, index - kChunkSide, index + kChunkSide}) {
      const Block cube = layer[beside & (kChunkArea - 1)];
      if (cube == layer[index] || !is_grass(cube, grid_.types())) continue;
      look_round(first + cell_at_index(index));
      index += kChunkArea / 8;
      --to_find;
      break;
    }
  }
}

bool Grass::is_bare_earth(const Int3& cell) {
  if (!is_earth(type_of(grid_.cube(cell)))) return false;
  const Contents above = grid_.at(cell + kUp);
  return above.cube == kAir && !(above.custom && grid_.types().is_bulky(above.custom->design));
}

Block Grass::grass_near(const Int3& cell) {
  for (int n = 0; n < kCellsRound; ++n) {
    const Block cube = grid_.cube(cell_round(cell, n));
    if (is_grass(cube, grid_.types())) return type_of(cube);
  }
  return kAir;
}

// A hole in a roof lights the ground under it, so that is looked at too.
Verdict Grass::sow(const Update& update) {
  constexpr int kEffortOfLooking = 12;  // in the queue's budget, for each 27 cells
  Int3 ground = update.cell;
  while (grid_.cube(ground) == kAir && update.cell.y - ground.y < kChunkSide - 3) --ground.y;
  const bool is_roof = update.cell.y - ground.y > 1 && is_earth(type_of(grid_.cube(ground)));
  List<Update, kCellsRound> bare;
  for (int n = 0; n < kCellsRound; ++n) {
    const Int3 cell = cell_round(update.cell, n);
    if (is_bare_earth(cell)) bare.add({cell, grass_near(cell)});
  }
  if (grid_.stalled()) return Verdict::kDone;

  UpdateQueue& updates = simulation_.updates;
  updates.spend(kEffortOfLooking * (1 + bare.size()));
  if (is_roof) look_round(ground);
  for (const Update& growth : bare.items()) {
    if (growth.detail == kAir || updates.size() >= kPlacesForGrass) continue;
    const int ticks =
        (kLeastTicks + kMostTicks + simulation_.dice.roll(kMostTicks - kLeastTicks)) / 2;
    updates.schedule_once(grow_, growth, ticks);
  }
  return Verdict::kDone;
}

Verdict Grass::grow(const Update& update) {
  const auto [cell, grass] = update;
  if (!is_bare_earth(cell) || !lighting_.is_lit(cell + kUp)) return Verdict::kDone;
  simulation_.put(cell, {static_cast<Block>(grass | (grid_.cube(cell) & kBuilt))}, Cause::kWorld);
  return Verdict::kDone;
}

}  // namespace engine
