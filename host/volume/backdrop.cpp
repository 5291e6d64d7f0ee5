#include "host/volume/backdrop.hpp"

#include "engine/probe.hpp"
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

Box Backdrop::heights(Box footprint) const {
  const engine::Range terrain =
      std::make_unique<engine::Generator>(engine::Terrain(settings_, 0))->heights();
  footprint.low.y = terrain.first;
  footprint.high.y = terrain.end;
  Box used = footprint;
  if (stored_ == nullptr) return used;
  footprint.low.y = kEverywhere.low.y;
  footprint.high.y = kEverywhere.high.y;
  for (const auto& [key, payload] : stored_->reader().records(engine::storage::Kind::kChunk)) {
    if (key.level != 0 || key.w != 0 || !footprint.regions().has(key.at())) continue;
    used = used | (box_of(key) & footprint);
  }
  return used;
}

int Backdrop::surface(Job& job, int x, int z) {
  constexpr int kDeepest = 4096;  // regions searched
  const Box column = heights(Box::of_cell({x, 0, z})).regions();
  for (int y = column.high.y - 1; y >= std::max(column.low.y, column.high.y - kDeepest); --y) {
    Volume chunk(job);
    load(Key::chunk({x >> 4, y, z >> 4}), chunk);
    for (int height = (y + 1) * kSide; height > y * kSide; --height) {
      const Block cube = chunk.get({x, height - 1, z}).cube;
      if (cube != kAir && !engine::is_foliage(cube) && !engine::is_trunk(cube)) return height;
    }
  }
  return 0;
}

}  // namespace volume
