// Goes round the stored chunks near one player, nearest first, and shows the systems what is
// in them. That is how a scene's sapling comes to grow, though nobody has planted it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/simulation/system.hpp"
#include "engine/simulation/update_queue.hpp"

namespace engine {

// It rests when it has been round, until the player has gone a chunk's length further.
class Rounds {
 public:
  // In chunks from the player's.
  static constexpr int kReach = 3, kVerticalReach = 2;

  Rounds(Grid& grid, UpdateQueue& updates) : grid_(grid), updates_(updates) {}

  // Forgets where it has been.
  void begin_again() { centre_.reset(); }
  // Looks at part of a chunk. If the grid stalls, call it again.
  void tick(const Int3& player, std::span<System* const> systems);

 private:
  void set_out(const Int3& player);
  std::uint32_t chunks_to_visit(const Int3& lowest);
  int show_layer(const ChunkData& chunk, const Int3& corner,
                 std::span<System* const> systems) const;

  Grid& grid_;
  UpdateQueue& updates_;
  std::optional<Int3> centre_;     // the player's cell when it set out
  std::optional<Int3> visited_;    // the middle chunk of the round before, if that was finished
  unsigned column_ = 0;            // the next
  Int3 lowest_;                    // chunk of the column that it is in
  std::uint32_t chunks_left_ = 0;  // a bit for each, from there up
  int layer_ = 0;                  // of the first of those
};

}  // namespace engine
