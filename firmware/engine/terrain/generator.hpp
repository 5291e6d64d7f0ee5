// Fills a chunk from its column and the 3D noise, a small step at a time.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/content/chunk.hpp"
#include "engine/terrain/caves.hpp"
#include "engine/terrain/column.hpp"
#include "engine/terrain/islands.hpp"
#include "engine/terrain/overhangs.hpp"

namespace engine {

class Generator {
 public:
  explicit Generator(const Terrain& terrain);

  // In blocks: below this all is rock, and above it all is air. Empty if there is no terrain.
  Range heights() const { return heights_; }

  // The block that fills the chunk, if its column is enough to tell that there is only one.
  std::optional<Block> obvious_filling(const ChunkAddress& address, const Column& column) const;

  // Begins on a chunk, dropping any under way. The column must outlive the work.
  void start(const ChunkAddress& address, const Column& column);
  // Returns whether the chunk is complete.
  bool step();

  // The result: the one block that fills the chunk, or else its cells.
  std::optional<Block> filling() const { return filling_; }
  const Chunk& chunk() const { return chunk_; }
  // Whether it is land with no hollow in it, so that only trees cover any air.
  bool is_open_land() const;

 private:
  enum class Stage : std::uint8_t { kIslands, kCaves, kCarve, kOverhangs, kPrepare, kFill };

  bool shows_caves(const ChunkAddress& address, const Column& column) const;
  bool crosses_edge(const ChunkAddress& address) const;
  Stage stage_after_caves();
  void prepare();
  void fill_row(int z);
  void fill_land(int z, Range along);

  Terrain terrain_;
  Range heights_;
  Caves caves_;
  Overhangs overhangs_;
  Islands islands_;
  std::uint32_t strata_seed_;

  ChunkAddress address_;
  const Column* column_ = nullptr;
  Stage stage_ = Stage::kPrepare;
  int part_ = 0;
  bool hollowed_ = false;
  bool undercut_ = false;
  Chunk::Pillar bedrock_{};
  std::optional<Block> filling_;
  Chunk chunk_;
};

}  // namespace engine
