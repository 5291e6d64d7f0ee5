// The way to storage: coarser levels of detail, then the codec of the flash and of world files.
#include <algorithm>

#include "engine/content/chunk.hpp"
#include "engine/content/downsample.hpp"
#include "host/volume/backdrop.hpp"
#include "host/volume/circuits.hpp"
#include "host/volume/registry.hpp"

namespace volume {
namespace {

static_assert(kPartBits == engine::kStoredRings - 1, "a part holds whole chunks of every level");

bool is_blank(const Region& region) {
  for (const Buffer& layer : region.layers) {
    if (!std::ranges::all_of(view<std::uint64_t>(layer), [](auto word) { return word == 0; })) {
      return false;
    }
  }
  return true;
}

void add_level(Volume& volume, int level, Backdrop& backdrop) {
  const engine::BlockTable types = volume.job().legend.table();
  Volume coarse(volume.job());
  engine::ChunkData fine;
  for (const auto& [key, region] : volume.regions()) {
    if (key.level != level - 1) continue;
    const Key parent = Key::chunk({key.x >> 1, key.y >> 1, key.z >> 1}, level, key.w);
    if (!coarse.regions().contains(parent)) backdrop.load(parent, coarse);
    region.copy_to(fine);
    engine::downsample({fine.cells, fine.customs()}, key.at(),
                       coarse.layer<Block>(parent, kMaterial).first<kCells>(), types);
  }
  volume.absorb(std::move(coarse));
}

Volume add_levels(Volume volume) {
  const Job& job = volume.job();
  // Air is worth storing only where it hides something.
  volume.remove_regions([&](const Key& key, const Region& region) {
    return !job.base && !has_terrain(job.legend.settings, key.w) && is_blank(region);
  });
  Backdrop backdrop(job.legend.settings, job.base.get());
  for (int level = 1; level < engine::kStoredRings; ++level) add_level(volume, level, backdrop);
  return volume;
}

Volume keep_finest(Volume volume) {
  volume.remove_regions([](const Key& key, const Region&) { return key.level != 0; });
  return volume;
}

Volume pack_all(const Volume& levels) {
  note_machines(levels);
  Volume packed(levels.job());
  for (const auto& [key, region] : levels.regions()) {
    packed.region(key) = pack(region, levels.job().allocator());
  }
  return packed;
}

Volume unpack_all(const Volume& packed) {
  Volume levels(packed.job());
  for (const auto& [key, region] : packed.regions()) {
    unpack_cells(region.layer(kMaterial), key, levels);
    for (int own = kFirstOwnAttribute; own < std::ssize(region.layers); ++own) {
      if (region.layers[own]) unpack_attribute(region.layer(own), key, own, levels);
    }
  }
  return levels;
}

const Registration kLevels[] = {
    Format{kChunks, "Sparse chunks"},
    Format{"levels", "Sparse chunks at four levels of detail"},
    Format{.name = "packed",
           .description = "Those, compressed for the flash, the link and files",
           .encoded = true},
    Operator{"downsample", kChunks, "levels", part_by_part(add_levels)},
    Operator{"keep-finest", "levels", kChunks, part_by_part(keep_finest)},
    Operator{"pack", "levels", "packed", part_by_part(pack_all)},
    Operator{"unpack", "packed", "levels", part_by_part(unpack_all)},
};

}  // namespace
}  // namespace volume
