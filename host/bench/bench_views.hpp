// The benchmark's views. Each is found by searching the world for a place of its kind.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/base/camera.hpp"
#include "engine/content/world_settings.hpp"
#include "engine/storage/records.hpp"
#include "host/world/reader.hpp"

namespace host {

struct BenchView {
  std::string_view name;
  engine::Camera camera;
  bool is_of_village = false;  // at night, in village_world()
};

// The same names in the same order for every seed. The default seed has three more.
std::vector<BenchView> bench_views(std::uint32_t seed);
// Those, if the world has the default terrain. Other terrain may have no such places, so its views
// turn once round the player's `place`, or round the starting view.
std::vector<BenchView> bench_views(const engine::WorldSettings& world,
                                   const std::optional<engine::storage::Place>& place);

// The default world, with scenes/village.toml on one of its lakes.
world::Reader village_world();

}  // namespace host
