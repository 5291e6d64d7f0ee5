// voxbeam info: checks a file from end to end, and describes it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "host/camera_text.hpp"
#include "host/commands/commands.hpp"
#include "host/json.hpp"
#include "host/world/flash_image.hpp"
#include "sim/pins/flash_chip.hpp"

namespace host {
namespace {

using world::Key;
using world::Kind;

void check_payloads(const world::Reader& world) {
  const auto chunk = std::make_unique<engine::ChunkData>();
  engine::Design design;
  for (const world::Record& record : world.records(Kind::kChunk)) world.read(record.key, *chunk);
  for (const world::Record& record : world.records(Kind::kDesign)) world.read(record.key, design);
  for (const world::Record& record : world.records(Kind::kBlockType)) {
    world.get<engine::storage::NamedBlockType>(record.key);
  }
}

Json position(const world::Reader& world, const Key& key) {
  const auto place = world.get<engine::storage::Place>(key);
  if (!place) return {};
  const auto [x, y, z] = place->camera.position;
  return {to_blocks(x), to_blocks(y), to_blocks(z)};
}

Json describe(const world::Reader& world) {
  constexpr std::array kModes{"none", "2d", "3d", "both"};
  check_payloads(world);
  const engine::WorldSettings settings = world.settings();
  const std::size_t flash_bytes = world.compact() ? world.file_bytes() : world.image().size();
  return {{"format", "vxb"},
          {"version", world.version()},
          {"bytes", world.file_bytes()},
          {"fits_flash", flash_bytes <= world::largest_file_on(sim::pins::FlashChip::kUsualSize)},
          {"generator", settings.generator},
          {"seed", settings.seed},
          {"terrain", kModes.at(static_cast<int>(settings.dimensions[0].mode))},
          {"chunks", std::ranges::count(world.records(Kind::kChunk), 0,
                                        [](const world::Record& one) { return one.key.level; })},
          {"block_types", world.records(Kind::kBlockType).size()},
          {"designs", world.records(Kind::kDesign).size()},
          {"player", position(world, Key::player())}};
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
    text += fmt::format("{:<14}{}\n", label, shown);
  }
  return text;
}

}  // namespace

int info(const Options& options) {
  const Json description = describe(world::Reader(options.world.value()));
  options.json ? print_json(description) : print_now(as_text(description));
  return kExitSuccess;
}

}  // namespace host
