#include "host/volume/built.hpp"

#include "engine/content/fluids.hpp"
#include "engine/world/preferences.hpp"
#include "host/world/reader.hpp"

namespace volume {
namespace {

bool is_soil(Block block) { return engine::kGrass.has(block) || engine::kEarth.has(block); }

// As in Preferences::natural_types_placed, for a block that is flagged and could have fallen.
std::uint64_t natural_type_bit(Block block) {
  const Block type = engine::type_of(block);
  const bool counts =
      (block & engine::kBuilt) != 0 && type < engine::kNaturalTypes && !engine::kWater.has(type);
  return counts ? std::uint64_t{1} << type : 0;
}

// The game ignores a record that is not valid.
engine::Preferences preferences_of(const host::world::Reader& world) {
  engine::Preferences preferences;
  const bool valid = engine::storage::unpack(world.find(Key::preferences()), preferences);
  return valid ? preferences : engine::Preferences{};
}

}  // namespace

BuiltFilter::BuiltFilter(const host::world::Reader& world)
    : terrain_(world.settings(), nullptr),
      natural_types_placed_(has_terrain(world.settings(), 0)
                                ? preferences_of(world).natural_types_placed
                                : UINT64_MAX) {}

// A block has kBuilt if it was placed, or has fallen. An imported one has not, but the generator
// made another there. The world changes cells too: fluids flow, and grass spreads.
bool BuiltFilter::was_put_there(const Cell& cell, const Cell& generated) const {
  if (cell.custom.coat != 0) return true;
  if ((cell.block() & engine::kBuilt) != 0) {
    return (natural_type_bit(cell.block()) & ~natural_types_placed_) == 0;
  }
  if (cell.custom.present) return cell.custom != generated.custom;
  return cell.cube != generated.cube && !engine::has_flowed(cell.cube) &&
         !(is_soil(cell.cube) && is_soil(generated.cube));
}

void BuiltFilter::keep_built(Volume& volume) {
  bool is_unsure = false;
  volume.remove_regions([&](const Key& key, const Region& region) {
    Volume untouched(volume.job());
    terrain_.load(key, untouched);
    const Region& generated = untouched.region(key);
    const std::span<Block> cubes = region.layer<Block>(kMaterial);
    const std::span<CustomCell> customs = region.layer<CustomCell>(kCustom);
    bool any = false;
    for (int index = 0; index < kCells; ++index) {
      const Cell cell = region.cell(index), before = generated.cell(index);
      const bool kept = cell.solid() && was_put_there(cell, before);
      // A custom block that stands in a lake leaves the water behind.
      const bool in_nature = cell.custom.present && !was_put_there({cell.cube}, {before.cube});
      if (!kept || in_nature) cubes[index] = kAir;
      if (!kept && !customs.empty()) customs[index] = {};
      any = any || kept;
      if (kept && cell.custom.coat == 0 && natural_type_bit(cell.block()) != 0) is_unsure = true;
    }
    return !any;
  });
  if (is_unsure && natural_types_placed_ != UINT64_MAX) {
    volume.job().warnings.insert(
        "the player has picked or pasted blocks of the terrain, so any like them that fell are "
        "taken too");
  }
}

void note_natural_types(const Volume& model) {
  Job& job = model.job();
  std::uint64_t types = 0;
  model.for_each_solid([&](Int3, const Cell& cell) { types |= natural_type_bit(cell.block()); });
  if (types == 0) return;
  engine::Preferences preferences = preferences_of(job.base->reader());
  preferences.natural_types_placed |= types;
  std::array<std::uint8_t, sizeof preferences> room{};
  const Bytes payload = engine::storage::pack(preferences, room);
  job.legend.other_records[Key::preferences()].assign(payload.begin(), payload.end());
}

}  // namespace volume
