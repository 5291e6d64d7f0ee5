// Turns a stored or edited chunk into the form that the encoder takes, a small step at a time.
#pragma once

#include <array>

#include "engine/content/block_table.hpp"
#include "engine/content/chunk.hpp"

namespace engine {

class Packer {
 public:
  explicit Packer(const BlockTable& types) : types_(types) {}

  // `source` must stay as it is for as long as the result is used.
  void start(const ChunkData& source);
  // Returns whether the chunk is complete.
  bool step();
  const Chunk& chunk() const { return chunk_; }

 private:
  struct Known {
    Block block = kAir;
    Chunk::Cell cell = 0;
  };

  Chunk::Cell cell_for(Block block);

  const BlockTable& types_;
  const ChunkData* source_ = nullptr;
  int row_ = 0;
  std::array<Known, 128> recent_;  // by the block's low bits
  Chunk chunk_;
};

}  // namespace engine
