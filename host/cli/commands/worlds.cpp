// voxbeam new and voxbeam recover: the commands that make a world's file.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "host/cli/commands/commands.hpp"
#include "host/cli/commands/info.hpp"
#include "host/config/world_config.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/volume/formats/vox/vox_figure.hpp"
#include "host/world/salvage.hpp"
#include "host/world/writer.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;

struct NewOptions {
  bool json = false;
  OptionalPath file;
  std::optional<std::uint32_t> seed;
  OptionalPath config;
  bool force = false;
};

struct RecoverOptions : NewOptions {
  OptionalPath damaged;
};

world::Writer create(const fs::path& path, bool force) {
  world::Writer writer(path);
  if (!force && fs::exists(path)) {
    throw std::runtime_error(path.string() + ": the file exists; --force replaces it");
  }
  return writer;
}

WorldConfig config_of(const NewOptions& options) {
  WorldConfig config = options.config ? read_world_config(*options.config) : WorldConfig{};
  config.settings.seed = options.seed.value_or(config.settings.seed);
  return config;
}

int new_world(const NewOptions& options) {
  const fs::path& path = options.file.value();
  const WorldConfig config = config_of(options);
  world::Writer writer = create(path, options.force);
  writer.put(world::Key::settings(), config.settings);
  int number = engine::kFirstOwnType;
  for (const auto& type : config.block_types) writer.put(world::Key::block_type(number++), type);
  number = engine::kFirstOwnBreed;
  for (const auto& [name, model, biome, metres] : config.breeds) {
    const fs::path file = options.config.value().parent_path() / model;
    writer.put(world::Key::breed(number++), engine::Breed{engine::Breed::name_from(name), biome,
                                                          volume::vox::read_figure(file, metres)});
  }
  writer.finish();

  if (options.json) {
    print_info({.path = path}, true);
  } else {
    print_now(fmt::format("{}: a new world with seed {}\n", printable(path.string()),
                          config.settings.seed));
  }
  return kExitSuccess;
}

int recover(const RecoverOptions& options) {
  const fs::path &from = options.damaged.value(), &to = options.file.value();
  WorldConfig config = config_of(options);
  if (!options.config) config.settings.creature_density = 0;
  const world::Mapping file = world::map_file(from);
  if (std::error_code absent; fs::equivalent(from, to, absent)) {
    throw std::runtime_error(to.string() + ": that is the damaged file itself; name a new one");
  }
  world::Writer writer = create(to, options.force);
  const auto [records, lost_bytes, payloads] = world::salvage(file.bytes);
  if (records.empty())
    throw std::runtime_error(from.string() + ": no part of a world is intact in it");

  for (const auto& [key, payload] : records) writer.put_bytes(key, payload);
  const bool settings_lost = !writer.contains(world::Key::settings());
  if (settings_lost) writer.put(world::Key::settings(), config.settings);
  writer.finish();

  const auto chunks = std::ranges::count_if(records, [](const world::Record& record) {
    return record.key.kind == world::Kind::kChunk && record.key.level == 0;
  });
  if (settings_lost && !options.config && !options.seed) {
    tell(
        fmt::format("{}: its settings are lost, so {} has the default terrain; "
                    "--seed or --config gives it another",
                    from.string(), to.string()));
  }
  if (options.json) {
    print_json({{"records", records.size()},
                {"chunks", chunks},
                {"lost_bytes", lost_bytes ? Json(*lost_bytes) : Json()},
                {"settings_lost", settings_lost}});
  } else {
    const std::string loss = !lost_bytes        ? "there is no telling what is lost"
                             : *lost_bytes == 0 ? "nothing is lost"
                                                : fmt::format("{} bytes are lost", *lost_bytes);
    print_now(fmt::format("{}: recovered {} chunks and {} other records; {}\n",
                          printable(to.string()), chunks, records.size() - chunks, loss));
  }
  return kExitSuccess;
}

void add_terrain(Command& command, NewOptions& options, const std::string& when) {
  command.value("--seed", "N",
                fmt::format("The terrain's seed{} (default {})", when, engine::kDefaultSeed),
                [&](auto& text) { options.seed = parse_number<std::uint32_t>(text, 0); });
  command.input("--config", "FILE.toml", "The terrain's settings" + when, options.config);
  command.force("Replace a file that exists", options.force);
}

}  // namespace

void add_new(Commands& commands) {
  Command& command = commands.emplace_back("new", "Create a world's file", "home.vxb --seed 7");
  NewOptions& options = command.runs(new_world);
  command.json(options.json);
  command.file("world", "WORLD", "Its name, usually ending in .vxb", options.file, nullptr)
      .required = true;
  add_terrain(command, options, "");
}

void add_recover(Commands& commands) {
  Command& command = commands.emplace_back("recover", "Copy what is intact in a damaged world",
                                           "home.vxb rescued.vxb");
  RecoverOptions& options = command.runs(recover);
  command.json(options.json);
  command.input("world", "WORLD", "The damaged file, which is left as it is", options.damaged)
      .required = true;
  command.output("output,-o,--output", "OUT.vxb", "The new file", options.file).required = true;
  add_terrain(command, options, ", if the world has lost its own");
}

}  // namespace host
