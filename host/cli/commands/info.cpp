// voxbeam info and voxbeam convert: each reads a file from end to end, and describes it.
#include "host/cli/commands/info.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "host/cli/commands/commands.hpp"
#include "host/cli/option_groups.hpp"
#include "host/config/camera_text.hpp"
#include "host/run/import.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/volume/pipeline.hpp"
#include "host/world/reader.hpp"

namespace host {
namespace {

using world::Kind;

struct InfoOptions {
  bool json = false;
  WorldSource source;
};

struct ConvertOptions : InfoOptions {
  OptionalPath output;
  std::function<void()> once_read;
};

void check_payloads(const world::Reader& world) {
  const auto chunk = std::make_unique<engine::ChunkData>();
  engine::Design design;
  for (const world::Record& record : world.records(Kind::kChunk)) world.read(record.key, *chunk);
  for (const world::Record& record : world.records(Kind::kDesign)) world.read(record.key, design);
  for (const world::Record& record : world.records(Kind::kBlockType)) {
    world.get<engine::storage::NamedBlockType>(record.key);
  }
}

Json position(const world::Reader& world, const world::Key& key) {
  const auto place = world.get<engine::storage::Place>(key);
  if (!place) return {};
  const auto [x, y, z] = place->camera.position;
  return {to_blocks(x), to_blocks(y), to_blocks(z)};
}

Json describe(const world::Reader& world) {
  check_payloads(world);
  const engine::WorldSettings settings = world.settings();
  const std::size_t flash_bytes = world.compact() ? world.file_bytes() : world.image().size();
  return {{"version", world.version()},
          {"bytes", world.file_bytes()},
          {"fits_flash", flash_bytes <= flash_room()},
          {"generator", settings.generator},
          {"seed", settings.seed},
          {"terrain", engine::kTerrainModeNames.at(static_cast<int>(settings.dimensions[0].mode))},
          {"chunks", std::ranges::count(world.records(Kind::kChunk), 0,
                                        [](const world::Record& one) { return one.key.level; })},
          {"block_types", world.records(Kind::kBlockType).size()},
          {"designs", world.records(Kind::kDesign).size()},
          {"player", position(world, world::Key::player())}};
}

const volume::ColourChange& largest_colour_change(const volume::Job& job) {
  const volume::ColourChange& merged = job.legend.largest_colour_change;
  return merged.distance > job.largest_clustering.distance ? merged : job.largest_clustering;
}

Json describe(const volume::Summary& summary, const volume::Job& job) {
  const auto triple = [](const auto& vector) { return Json{vector.x, vector.y, vector.z}; };
  const volume::Census& census = summary.census;
  Json description{{"format", summary.format},
                   {"solid_voxels", census.solid_voxels()},
                   {"size", triple(census.bounds().size())},
                   {"centroid", triple(census.centroid())},
                   {"corner", triple(census.bounds().low)},
                   {"custom_blocks", census.custom_blocks()},
                   {"block_types", job.legend.own_types().size()},
                   {"designs", job.legend.own_designs().size()},
                   {"block_size", job.legend.settings.block_millimetres / 1000.0}};
  if (const volume::ColourChange& change = largest_colour_change(job)) {
    description["largest_colour_change"] = {{"from", fmt::format("#{:06x}", change.from)},
                                            {"to", fmt::format("#{:06x}", change.to)},
                                            {"distance", change.distance}};
  }
  if (job.legend.most_texels_changed != 0) {
    description["largest_shape_change"] = job.legend.most_texels_changed;
  }
  for (const auto& [name, count] : job.counts) description[name] = count;
  for (const auto& [name, type] :
       std::span(job.legend.attributes).subspan(volume::kFirstOwnAttribute)) {
    if (!name.empty() && summary.format == volume::kWorldFormat)
      description["attributes"][printable(name)] = type.text();
  }
  if (!job.unknown_blocks.empty()) description["unknown_blocks"] = job.unknown_blocks;
  return description;
}

// The same members as in the JSON, one to a line.
std::string as_text(const Json& description) {
  std::string text;
  for (const auto& [name, value] : description.items()) {
    if (value.is_null()) continue;
    std::string label = name;
    std::ranges::replace(label, '_', ' ');
    const std::string shown = value.is_string()    ? value.get<std::string>()
                              : value.is_boolean() ? (value.get<bool>() ? "yes" : "no")
                                                   : value.dump();
    text += fmt::format("{:<13} {}\n", label, shown);
  }
  return text;
}

int info(const InfoOptions& options) {
  print_info(options.source, options.json);
  return kExitSuccess;
}

int convert(const ConvertOptions& options) {
  const std::string output = options.output.value();
  Import import(options.source);
  import.job().once_read = options.once_read;
  const volume::Summary summary =
      volume::convert(import.job(), options.source.path.value(), output);
  import.finish();

  const std::uintmax_t bytes = volume::is_file(output) ? std::filesystem::file_size(output) : 0;
  const bool is_world = volume::format_to_write(output).name == volume::kWorldFormat;
  const std::string camera = format_camera(summary.census.camera(import.job().focus).camera);
  if (options.json) {
    Json description = describe(summary, import.job());
    description["bytes"] = bytes;
    if (is_world) description["fits_flash"] = bytes <= flash_room();
    description["camera"] = camera;
    description["warnings"] = import.job().warnings;
    print_json(description);
    return kExitSuccess;
  }
  const auto [x, y, z] = summary.census.bounds().size();
  std::string text = fmt::format("{}: {} voxels in {} x {} x {}, {} bytes\n", printable(output),
                                 summary.census.solid_voxels(), x, y, z, bytes);
  if (const volume::ColourChange& change = import.job().largest_clustering) {
    text += fmt::format("Its colours were clustered into {}; {}\n", options.source.import.colours,
                        change.text());
  }
  if (is_world) {
    text += fmt::format("It {} the board's flash, which has room for {} bytes{}\n",
                        bytes <= flash_room() ? "fits" : "does not fit", flash_room(),
                        bytes <= flash_room() ? "" : "; --area chooses a part");
  }
  if (is_world && options.source.import.at) text += fmt::format("--camera={} shows it\n", camera);
  print_now(text);
  return kExitSuccess;
}

}  // namespace

void print_info(const WorldSource& source, bool json) {
  const std::string path = source.path.value();
  Import import(source);
  const volume::Summary summary = volume::describe(import.job(), path);
  Json description = describe(summary, import.job());
  if (summary.format == volume::kWorldFormat) description.update(describe(world::Reader(path)));
  import.finish();
  json ? print_json(description) : print_now(as_text(description));
}

void add_convert(Commands& commands) {
  Command& command = commands.emplace_back("convert", "Convert a model, a scene or a world",
                                           "castle.vox castle.vxb");
  ConvertOptions& options = command.runs(convert);
  command.json(options.json);
  command
      .input("input", "IN", "MagicaVoxel, Minecraft, a mesh, a CSG scene or a world",
             options.source.path)
      .required = true;
  command
      .file("output,-o,--output", "OUT",
            "A name that ends in .vxb, .vox, .glb, .obj, .stl or .schem", options.output, nullptr)
      .required = true;
  add_models(command, options.source.import, true);
  command.progress(options.source.progress);
  command.force();
  options.once_read = [&] { command.guard_outputs(); };
  command.rule([&] {
    const std::string output = options.output.value();
    const bool adds_to_world = options.source.import.at && volume::extension_of(output) == ".vxb";
    (adds_to_world ? command.files().updated : command.files().outputs).emplace_back(output);
  });
}

void add_info(Commands& commands) {
  Command& command =
      commands.emplace_back("info", "Check a file and describe it", "home.vxb --json");
  InfoOptions& options = command.runs(info);
  command.json(options.json);
  command.input("file", "FILE", "A world, or anything that convert reads", options.source.path)
      .required = true;
  add_models(command, options.source.import);
}

}  // namespace host
