// Single blocks of a world, generated on demand and without a window.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/generator.hpp"
#include "engine/survey.hpp"

namespace engine {

// It remembers one column and one chunk, so questions about neighbouring blocks are cheap.
class Probe {
 public:
  explicit Probe(std::uint32_t seed, int ring = 0) : survey_(seed), generator_(seed), ring_(ring) {}

  // The cell of the probe's ring that holds this block.
  Block block(Int3 at);
  // The height of the top of the highest ground, water or tree at (x, z), in blocks.
  int surface(int x, int z);
  // The same for the ground alone, as it would be without caves.
  int ground(int x, int z);

 private:
  void visit_column(int x, int z);

  Survey survey_;
  Generator generator_;
  int ring_;
  Column column_;
  std::optional<ChunkAddress> surveyed_;
  std::optional<ChunkAddress> generated_;
};

}  // namespace engine
