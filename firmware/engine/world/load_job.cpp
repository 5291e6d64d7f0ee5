#include "engine/world/load_job.hpp"

#include <memory>

#include "engine/content/contents.hpp"

namespace engine {

void LoadJob::set_terrain(const Terrain& terrain) {
  cancel();
  std::construct_at(&survey_, terrain);
  std::construct_at(&generator_, terrain);
}

void LoadJob::begin(Stage stage, const ChunkAddress& address) {
  stage_ = stage;
  address_ = address;
  generated_ = stage == Stage::kGenerate;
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
    case Stage::kGenerate:
      if (generator_.step()) stage_ = Stage::kMade;
      break;
    case Stage::kRead: step_reading(); break;
    case Stage::kPack:
      if (packer_.step()) stage_ = Stage::kMade;
      break;
    case Stage::kMade: cancel(); return generated_ ? Result::kGenerated : Result::kLoaded;
  }
  return Result::kWorking;
}

}  // namespace engine
