// "painted" cells have a material and an exact albedo. This makes block types of those pairs.
#include <unordered_map>

#include "host/volume/colours.hpp"
#include "host/volume/registry.hpp"

namespace volume {
namespace {

// Calls `visit(block, key)` for each painted cube. The key is its type above its colour.
void for_each_painted(const Volume& volume, int albedo, auto visit) {
  const AttributeType type = volume.job().legend.attributes[albedo].type;
  for (const auto& [key, region] : volume.regions()) {
    const std::span<Block> cubes = region.template layer<Block>(kMaterial);
    const Bytes colours = region.layer(albedo);
    for (int index = 0; index < std::ssize(cubes) && !colours.empty(); ++index) {
      if (cubes[index] == kAir) continue;
      std::array<std::uint8_t, 3> rgb{};
      kAlbedo.type.put(rgb, 0, type.get(colours, index));
      visit(cubes[index], std::uint64_t{engine::type_of(cubes[index])} << 24 | rgb[0] << 16 |
                              rgb[1] << 8 | rgb[2]);
    }
  }
}

Volume make_types(Volume volume) {
  Job& job = volume.job();
  Legend& legend = job.legend;
  const std::optional<int> albedo = legend.attribute_named(kAlbedo.name);
  if (!albedo) return volume;

  std::vector<Swatch> swatches;
  std::unordered_map<std::uint64_t, std::uint32_t> places;
  for_each_painted(volume, *albedo, [&](Block, std::uint64_t key) {
    const auto [entry, is_new] = places.try_emplace(key, swatches.size());
    if (is_new) {
      swatches.push_back(
          {static_cast<std::uint32_t>(key & 0xFFFFFF), static_cast<int>(key >> 24), 0});
    }
    swatches[entry->second].weight += 1;
  });

  const Quantised chosen = quantise(swatches, job.options.colours);
  for (std::size_t i = 0; i < swatches.size(); ++i) {
    job.largest_clustering.note(swatches[i].rgb, chosen.palette[chosen.places[i]].rgb);
  }
  std::vector<Block> blocks;
  blocks.reserve(chosen.palette.size());
  for (const Swatch& swatch : chosen.palette) {
    blocks.push_back(legend.add_type(dyed(legend.type_of(swatch.kind), swatch.rgb),
                                     fmt::format("#{:06x}", swatch.rgb)));
  }
  for_each_painted(volume, *albedo, [&](Block& block, std::uint64_t key) {
    block = block - engine::type_of(block) + blocks[chosen.places[places[key]]];
  });
  if (!job.options.keep_attributes) volume.remove_attribute(*albedo);
  return volume;
}

const Registration kPaint[] = {
    Format{"painted", "Sparse chunks whose colours are in the attribute albedo"},
    Operator{"quantise", "painted", kChunks, all_at_once(make_types)},
};

}  // namespace
}  // namespace volume
