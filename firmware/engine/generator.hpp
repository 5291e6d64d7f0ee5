// Fills a chunk from its column and the caves, a small step at a time.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/caves.hpp"
#include "engine/chunk.hpp"
#include "engine/column.hpp"

namespace engine {

class Generator {
 public:
  explicit Generator(std::uint32_t seed);

  // The block that fills the chunk, if its column is enough to tell that there is only one.
  static std::optional<Block> obvious_filling(const ChunkAddress& address, const Column& column);

  // Begins on a chunk, dropping any under way. The column must outlive the work.
  void start(const ChunkAddress& address, const Column& column);
  // Returns whether the chunk is complete.
  bool step();

  // The result: the one block that fills the chunk, or else its cells.
  std::optional<Block> filling() const { return filling_; }
  const Chunk& chunk() const { return chunk_; }

 private:
  enum class Stage : std::uint8_t { kSample, kCarve, kPrepare, kFill };

  void prepare();
  void fill_row(int z);

  Caves caves_;
  std::uint32_t strata_seed_;

  ChunkAddress address_;
  const Column* column_ = nullptr;
  Stage stage_ = Stage::kSample;
  int part_ = 0;
  bool hollowed_ = false;
  Chunk::Pillar bedrock_{};
  std::optional<Block> filling_;
  Chunk chunk_;
};

}  // namespace engine
