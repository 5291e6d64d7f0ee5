#include "host/volume/export/exporting.hpp"

#include "engine/content/machines.hpp"
#include "host/volume/backdrop.hpp"
#include "host/volume/census.hpp"
#include "host/volume/refusal.hpp"

namespace volume {

Box bounds_to_export(const Volume& volume) {
  Census census;
  census.add(volume);
  const Box bounds = census.bounds();
  const Job& job = volume.job();
  if (bounds.empty()) {
    refuse("it has no blocks to export{}", job.options.built       ? " that were placed or imported"
                                           : job.legend.from_world ? "; --area takes the terrain"
                                                                   : "");
  }
  const auto [x, y, z] = bounds.size();
  if (std::max({x, y, z}) > limit::kExportedSide) {
    refuse(
        "it is {} x {} x {}, and at most {} blocks a side can be exported; choose a part with "
        "--area",
        x, y, z, limit::kExportedSide);
  }
  return bounds;
}

void report_world_losses(const Volume& volume, std::string_view format) {
  Job& job = volume.job();
  const engine::BlockTable types = job.legend.table();
  std::uint64_t elsewhere = 0, machines = 0;
  std::set<std::size_t> attributes;
  for (const auto& [key, region] : volume.regions()) {
    if (key.w != 0) {
      ++elsewhere;
      continue;
    }
    for (const CustomCell& custom : region.layer<CustomCell>(kCustom)) {
      machines += custom.present && engine::is_machine(custom.in_chunk(), types);
    }
    for (std::size_t own = kFirstOwnAttribute; own < region.layers.size(); ++own) {
      if (region.layers[own]) attributes.insert(own);
    }
  }

  if (elsewhere != 0) {
    job.warnings.insert(fmt::format(
        "a {} file has one dimension, so {} chunks in the others are left out", format, elsewhere));
  }
  if (machines != 0 && format != ".schem") {
    job.warnings.insert(
        fmt::format("nothing works in a {} file, so {} doors and other machines stay as they stand",
                    format, machines));
  }
  for (const std::size_t own : attributes) {
    const std::string& name = job.legend.attributes[own].name;
    if (name == kOriginMark.name) continue;
    job.warnings.insert(
        fmt::format("a {} file has no attributes, so '{}' is left out", format, printable(name)));
  }
  if (job.legend.from_world && has_terrain(job.legend.settings, 0)) {
    job.warnings.insert(
        "only the chunks that the world stores are taken; --area takes a piece with all its "
        "terrain, and --built takes none");
  }
}

void report_mesh_losses(const Volume& volume, std::string_view format,
                        std::span<const Paint> paints) {
  report_world_losses(volume, format);
  Job& job = volume.job();
  if (std::ranges::any_of(paints, &Paint::has_grain)) {
    job.warnings.insert(fmt::format(
        "each face in the {} file has a flat colour, without the grain that the game gives it",
        format));
  }
  if (job.options.at) job.warnings.insert("a mesh begins at the origin, whatever --at says");
}

}  // namespace volume
