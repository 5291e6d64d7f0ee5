// voxbeam new and voxbeam recover: the commands that make a world's file.
#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "host/cli/commands/commands.hpp"
#include "host/config/world_config.hpp"
#include "host/support/json.hpp"
#include "host/support/printable.hpp"
#include "host/world/salvage.hpp"
#include "host/world/writer.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;
using world::Key;

world::Writer create(const fs::path& path, bool force) {
  world::Writer writer(path);
  if (!force && fs::exists(path)) {
    throw std::runtime_error(path.string() + ": the file exists; --force replaces it");
  }
  return writer;
}

WorldConfig config_of(const Options& options) {
  WorldConfig config = options.config ? read_world_config(*options.config) : WorldConfig{};
  config.settings.seed = options.new_seed.value_or(config.settings.seed);
  return config;
}

}  // namespace

int new_world(const Options& options) {
  const fs::path& path = options.world.value();
  const WorldConfig config = config_of(options);
  world::Writer writer = create(path, options.force);
  writer.put(Key::settings(), config.settings);
  int number = engine::kFirstOwnType;
  for (const auto& type : config.block_types) writer.put(Key::block_type(number++), type);
  writer.finish();

  if (options.json) return info(options);
  print_now(fmt::format("{}: a new world with seed {}\n", printable(path.string()),
                        config.settings.seed));
  return kExitSuccess;
}

int recover(const Options& options) {
  const fs::path &from = options.world.value(), &to = options.output.value();
  const WorldConfig config = config_of(options);
  const world::Mapping file = world::map_file(from);
  if (std::error_code absent; fs::equivalent(from, to, absent)) {
    throw std::runtime_error(to.string() + ": that is the damaged file itself; name a new one");
  }
  world::Writer writer = create(to, options.force);
  const auto [records, lost_bytes] = world::salvage(file.bytes);
  if (records.empty())
    throw std::runtime_error(from.string() + ": no part of a world is intact in it");

  for (const auto& [key, payload] : records) writer.put_bytes(key, payload);
  const bool settings_lost = !writer.contains(Key::settings());
  if (settings_lost) writer.put(Key::settings(), config.settings);
  writer.finish();

  const auto chunks = std::ranges::count_if(records, [](const world::Record& record) {
    return record.key.kind == world::Kind::kChunk && record.key.level == 0;
  });
  if (settings_lost && !options.config && !options.new_seed) {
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

}  // namespace host
