// The one piece of work that the loader has under way. It writes only to itself and to the column
// that it surveys, so it can be dropped between any two steps.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/content/packer.hpp"
#include "engine/storage/chunk_reader.hpp"
#include "engine/terrain/generator.hpp"
#include "engine/terrain/survey.hpp"
#include "engine/world/far_overlay.hpp"

namespace engine {

class LoadJob {
 public:
  enum class Result : std::uint8_t { kWorking, kSurveyed, kGenerated, kLoaded };

  // What it needs of the arena, for a window with far rings.
  static constexpr std::size_t kFarBytes =
      sizeof(ChunkData) + Arena::kLineBytes + SiteCache::kEntries * sizeof(SiteCache::Entry);

  LoadJob(storage::Store& store, OpenChunks& edited, const BlockTable& types, Arena far_room);
  void set_terrain(const Terrain& terrain);
  const Generator& generator() const { return generator_; }

  // Each of these drops the job before it. A column must outlive the work.
  void survey(const ChunkAddress& address, Column& column);
  void generate(const ChunkAddress& address, const Column& column);
  // If the record proves to be damaged, the chunk is generated instead.
  void read(const ChunkAddress& address, int w, const Column& column);
  void copy(const ChunkAddress& address, const ChunkData& chunk);
  // For a far ring: the terrain, with all that is stored or edited there.
  void compose(const ChunkAddress& address, const Column& column);
  void cancel() { stage_ = Stage::kNone; }

  bool active() const { return stage_ != Stage::kNone; }
  const ChunkAddress& address() const { return address_; }
  // Any result but kWorking ends the job. The step that ends a chunk's does no work, which leaves
  // the time for the window's.
  Result step();

  // The chunk that was made: the one block that fills it, or else its cells.
  std::optional<Block> filling() const { return generated_ ? generator_.filling() : std::nullopt; }
  const Chunk& chunk() const { return generated_ ? generator_.chunk() : packer_.chunk(); }
  bool is_generated() const { return generated_; }
  // For one that was composed, as FarOverlay's.
  int stored_top() const { return composing_ ? overlay_.top() : INT_MIN; }

 private:
  enum class Stage : std::uint8_t { kNone, kSurvey, kGenerate, kOverlay, kRead, kPack, kMade };

  void begin(Stage stage, const ChunkAddress& address);
  void step_generating();
  void step_overlaying();
  void step_reading();

  Stage stage_ = Stage::kNone;
  bool generated_ = false;
  bool composing_ = false;
  ChunkAddress address_;
  const Column* column_ = nullptr;
  SiteCache sites_;
  Survey survey_{Terrain{}};
  Generator generator_{Terrain{}};
  ChunkReader reader_;
  Packer packer_;
  ChunkData cells_;
  FarOverlay overlay_;
};

}  // namespace engine
