// Blocks and chunks of a terrain, generated on demand and without a window.
#pragma once

#include <optional>

#include "engine/terrain/generator.hpp"
#include "engine/terrain/survey.hpp"

namespace engine {

// It remembers one column and one chunk, so questions about neighbouring blocks are cheap.
class Probe {
 public:
  explicit Probe(const Terrain& terrain, int ring = 0)
      : survey_(terrain), generator_(terrain), ring_(ring) {}

  // The cell of the probe's ring that holds this block.
  Block block(Int3 at);
  // The height of the top of the highest ground, water or tree at (x, z), in blocks; 0 if there is
  // nothing there.
  int surface(int x, int z);
  // The same for the land alone, as it would be without caves. Only where there is land.
  int ground(int x, int z);

  // A whole chunk of any ring, with its custom blocks in the order of their cells.
  void read(const ChunkAddress& address, ChunkData& chunk);
  // The same in small steps: call it with the same arguments until it returns true.
  bool step_reading(const ChunkAddress& address, ChunkData& chunk);

 private:
  // Each does a step if one is needed, and returns whether it was not.
  bool has_surveyed(ChunkAddress address);
  bool has_generated(const ChunkAddress& address);
  const Column& column_at(int x, int z);

  struct Work {
    std::optional<ChunkAddress> address;
    bool done = false;
  };

  Survey survey_;
  Generator generator_;
  int ring_;
  Column column_;
  Work surveying_;
  Work generating_;
  int rows_read_ = 0;
};

}  // namespace engine
