#include "engine/world/far_overlay.hpp"

#include <algorithm>
#include <bit>

#include "engine/content/contents.hpp"
#include "engine/content/downsample.hpp"

namespace engine {
namespace {

constexpr int kLastStoredRing = kStoredRings - 1;
constexpr int kTerrainRowsPerStep = 2;

}  // namespace

void FarOverlay::start(const ChunkAddress& address, std::optional<Block> filling,
                       const Chunk& terrain) {
  address_ = address;
  filling_ = filling;
  terrain_ = &terrain;
  stage_ = Stage::kLooking;
  column_ = rows_copied_ = 0;
  top_ = INT_MIN;
}

ChunkAddress FarOverlay::part(int layer) const {
  const auto [x, y, z] = address_.at;
  const int n = side();
  return {kLastStoredRing, {n * x + column_ % n, n * y + layer, n * z + column_ / n}};
}

bool FarOverlay::step() {
  switch (stage_) {
    case Stage::kLooking: look_at_column(); break;
    case Stage::kCopying: copy_terrain(); break;
    case Stage::kChoosing: choose_part(); break;
    case Stage::kReading: read_part(); break;
    case Stage::kHalving: halve_layer(); break;
  }
  return column_ == side() * side();
}

void FarOverlay::look_at_column() {
  const std::optional<storage::Heights> stored = edited_.stored_above(part(0));
  if (!stored) return;
  if (!stored->empty()) {
    constexpr int kShift = kChunkBits + kLastStoredRing, kCeiling = kWorldReach >> kShift;
    top_ = std::max(top_, (std::clamp(stored->highest, -kCeiling, kCeiling) + 1) << kShift);
  }
  layers_ = (stored->mask | edited_.unsaved_above(part(0))) & ((1U << side()) - 1);
  if (layers_ == 0) {
    ++column_;
  } else {
    stage_ = rows_copied_ == 0 ? Stage::kCopying : Stage::kChoosing;
  }
}

void FarOverlay::copy_terrain() {
  for (int n = 0; n < kTerrainRowsPerStep; ++n, ++rows_copied_) {
    for (Int3 at{0, 0, rows_copied_}; at.x < kChunkSide; ++at.x) {
      for (at.y = 0; at.y < kChunkSide; ++at.y) {
        whole_->cells[index_in_chunk(at)] = filling_ ? *filling_ : terrain_->block(at);
      }
    }
  }
  whole_->custom_count = 0;
  if (rows_copied_ == kChunkSide) stage_ = Stage::kChoosing;
}

// An edit in RAM comes before the store.
void FarOverlay::choose_part() {
  if (layers_ == 0) {
    ++column_;
    stage_ = Stage::kLooking;
    return;
  }
  layer_ = std::countr_zero(layers_);
  layers_ &= layers_ - 1;
  cells_ = kChunkSide;
  halved_layers_ = 0;
  if ((edited_.unsaved_above(part(layer_)) & 1) != 0) {
    copy_chunk(*edited_.ask_for(part(layer_))->data, finer_);
    stage_ = Stage::kHalving;
  } else {
    reader_.start(key_of(part(layer_), edited_.dimension()), finer_);
    stage_ = Stage::kReading;
  }
}

// A damaged chunk gives way to the terrain.
void FarOverlay::read_part() {
  const storage::Progress progress = reader_.step();
  if (progress == storage::Progress::kWorking) return;
  stage_ = progress == storage::Progress::kDone ? Stage::kHalving : Stage::kChoosing;
}

// In place, since no cell is written before those that it comes from have been read.
void FarOverlay::halve_layer() {
  const int half = cells_ / 2;
  for (Int3 at{0, halved_layers_, 0}; at.z < half; ++at.z) {
    for (at.x = 0; at.x < half; ++at.x) {
      finer_.cells[index_in_chunk(at)] = coarse_cell({finer_.cells, {}}, at, types_);
    }
  }
  if (++halved_layers_ < half) return;
  cells_ = half;
  halved_layers_ = 0;
  if (cells_ * side() == kChunkSide) put_part();
}

void FarOverlay::put_part() {
  const Int3 corner{column_ % side() * cells_, layer_ * cells_, column_ / side() * cells_};
  for (Int3 row; row.y < cells_; ++row.y) {
    for (row.z = 0; row.z < cells_; ++row.z) {
      std::copy_n(&finer_.cells[index_in_chunk(row)], cells_,
                  &whole_->cells[index_in_chunk(corner) + index_in_chunk(row)]);
    }
  }
  stage_ = Stage::kChoosing;
}

}  // namespace engine
