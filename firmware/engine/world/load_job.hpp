// The one piece of work that the loader has under way. It writes only to itself and to the column
// that it surveys, so it can be dropped between any two steps.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/content/packer.hpp"
#include "engine/storage/chunk_reader.hpp"
#include "engine/terrain/generator.hpp"
#include "engine/terrain/survey.hpp"

namespace engine {

class LoadJob {
 public:
  enum class Result : std::uint8_t { kWorking, kSurveyed, kGenerated, kLoaded };

  LoadJob(storage::Store& store, const BlockTable& types) : reader_(store), packer_(types) {}
  void set_terrain(const Terrain& terrain);
  const Generator& generator() const { return generator_; }

  // Each of these drops the job before it. A column must outlive the work.
  void survey(const ChunkAddress& address, Column& column);
  void generate(const ChunkAddress& address, const Column& column);
  // If the record proves to be damaged, the chunk is generated instead.
  void read(const ChunkAddress& address, int w, const Column& column);
  void copy(const ChunkAddress& address, const ChunkData& chunk);
  void cancel() { stage_ = Stage::kNone; }

  bool active() const { return stage_ != Stage::kNone; }
  const ChunkAddress& address() const { return address_; }
  // Any result but kWorking ends the job. The step that ends a chunk's does no work, which leaves
  // the time for the window's.
  Result step();

  // The chunk that was made: the one block that fills it, or else its cells.
  std::optional<Block> filling() const { return generated_ ? generator_.filling() : std::nullopt; }
  const Chunk& chunk() const { return generated_ ? generator_.chunk() : packer_.chunk(); }

 private:
  enum class Stage : std::uint8_t { kNone, kSurvey, kGenerate, kRead, kPack, kMade };

  void begin(Stage stage, const ChunkAddress& address);
  void step_reading();

  Stage stage_ = Stage::kNone;
  bool generated_ = false;
  ChunkAddress address_;
  const Column* column_ = nullptr;
  Survey survey_{Terrain{}};
  Generator generator_{Terrain{}};
  ChunkReader reader_;
  Packer packer_;
  ChunkData cells_;
};

}  // namespace engine
