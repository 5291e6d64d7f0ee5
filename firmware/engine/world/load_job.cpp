#include "engine/world/load_job.hpp"

#include <memory>

#include "engine/content/contents.hpp"

namespace engine {

[[gnu::cold]] LoadJob::LoadJob(storage::Store& store, OpenChunks& edited, const BlockTable& types,
                               Arena far_room)
    : sites_(far_room.take<SiteCache::Entry>(far_room.bytes_left() > 0 ? SiteCache::kEntries : 0)),
      reader_(store),
      packer_(types),
      overlay_(edited, types, reader_, cells_,
               far_room.take<ChunkData>(sites_.has_room() ? 1 : 0).data()) {}

[[gnu::cold]] void LoadJob::set_terrain(const Terrain& terrain) {
  cancel();
  sites_.forget();
  std::construct_at(&survey_, terrain, sites_.has_room() ? &sites_ : nullptr);
  std::construct_at(&generator_, terrain);
}

void LoadJob::begin(Stage stage, const ChunkAddress& address) {
  stage_ = stage;
  address_ = address;
  generated_ = stage == Stage::kGenerate;
  composing_ = false;
}

void LoadJob::survey(const ChunkAddress& address, Column& column) {
  begin(Stage::kSurvey, address);
  survey_.start(address, column);
}

void LoadJob::generate(const ChunkAddress& address, const Column& column) {
  begin(Stage::kGenerate, address);
  generator_.start(address, column);
}

void LoadJob::read(const ChunkAddress& address, int w, const Column& column) {
  begin(Stage::kRead, address);
  column_ = &column;
  reader_.start(key_of(address, w), cells_);
}

void LoadJob::copy(const ChunkAddress& address, const ChunkData& chunk) {
  begin(Stage::kPack, address);
  copy_chunk(chunk, cells_);
  packer_.start(cells_);
}

void LoadJob::compose(const ChunkAddress& address, const Column& column) {
  generate(address, column);
  composing_ = true;
}

void LoadJob::step_generating() {
  if (!generator_.step()) return;
  stage_ = composing_ ? Stage::kOverlay : Stage::kMade;
  if (composing_) overlay_.start(address_, generator_.filling(), generator_.chunk());
}

void LoadJob::step_overlaying() {
  if (!overlay_.step()) return;
  generated_ = overlay_.result() == nullptr;
  stage_ = generated_ ? Stage::kMade : Stage::kPack;
  if (!generated_) packer_.start(*overlay_.result());
}

void LoadJob::step_reading() {
  const storage::Progress progress = reader_.step();
  if (progress == storage::Progress::kDone) {
    stage_ = Stage::kPack;
    packer_.start(cells_);
  } else if (progress != storage::Progress::kWorking) {
    generate(address_, *column_);
  }
}

LoadJob::Result LoadJob::step() {
  switch (stage_) {
    case Stage::kNone: break;
    case Stage::kSurvey:
      if (!survey_.step()) break;
      cancel();
      return Result::kSurveyed;
    case Stage::kGenerate: step_generating(); break;
    case Stage::kOverlay: step_overlaying(); break;
    case Stage::kRead: step_reading(); break;
    case Stage::kPack:
      if (packer_.step()) stage_ = Stage::kMade;
      break;
    case Stage::kMade: cancel(); return generated_ ? Result::kGenerated : Result::kLoaded;
  }
  return Result::kWorking;
}

}  // namespace engine
