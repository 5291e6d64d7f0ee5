#include "host/volume/backdrop.hpp"

#include "engine/terrain/probe.hpp"
#include "host/volume/refusal.hpp"
#include "host/world/reader.hpp"

namespace volume {

bool has_terrain(const engine::WorldSettings& settings, int w) {
  return engine::Terrain(settings, w).mode != engine::TerrainMode::kNone;
}

Backdrop::Backdrop(const engine::WorldSettings& settings, const StoredWorld* stored)
    : settings_(settings), stored_(stored) {
  if (!engine::can_generate(settings)) refuse("this voxbeam cannot generate the world's terrain");
}

Backdrop::~Backdrop() = default;

void Backdrop::load(const Key& key, Volume& volume) {
  if (stored_ != nullptr && stored_->load(key, volume)) return;
  volume.layer(key, kMaterial);
  if (!has_terrain(settings_, key.w)) return;
  if (probe_w_ != key.w) {
    probe_ = std::make_unique<engine::Probe>(engine::Terrain(settings_, key.w));
    probe_w_ = key.w;
  }
  engine::ChunkData chunk;
  probe_->read({key.level, key.at()}, chunk);
  volume.set(key, chunk);
}

Backdrop::Heights Backdrop::heights(Box footprint) const {
  constexpr int kNear = 512;  // blocks
  const engine::Range terrain =
      std::make_unique<engine::Generator>(engine::Terrain(settings_, 0))->heights();
  footprint.low.y = terrain.first;
  footprint.high.y = terrain.end;
  Heights used{footprint, {}};
  if (stored_ == nullptr) return used;
  footprint.low.y = kEverywhere.low.y;
  footprint.high.y = kEverywhere.high.y;
  for (const auto& [key, payload] : stored_->reader().records(engine::storage::Kind::kChunk)) {
    if (key.level != 0 || key.w != 0 || !footprint.regions().has(key.at())) continue;
    const Box box = box_of(key) & footprint;
    if (box.high.y < terrain.first - kNear || box.low.y > terrain.end + kNear) {
      used.far.insert(key);
    } else {
      used.ground = used.ground | box;
    }
  }
  return used;
}

int Backdrop::surface(Job& job, int x, int z) {
  auto [ground, keys] = heights(Box::of_cell({x, 0, z}));
  ground.regions().for_each([&keys = keys](Int3 at) { keys.insert(Key::chunk(at)); });
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    const int y = key->y;
    Volume chunk(job);
    load(*key, chunk);
    for (int height = (y + 1) * kSide; height > y * kSide; --height) {
      const Block cube = chunk.get({x, height - 1, z}).cube;
      if (cube != kAir && !engine::is_foliage(cube) && !engine::is_trunk(cube)) return height;
    }
  }
  return 0;
}

}  // namespace volume
