// Adds what a world has stored or edited to a chunk of a far ring, a small step at a time. It comes
// from the chunks of the last stored ring that the far one covers.
#pragma once

#include <climits>
#include <cstdint>

#include "engine/content/block_table.hpp"
#include "engine/world/open_chunks.hpp"

namespace engine {

class FarOverlay {
 public:
  // It borrows the reader, `finer` for each chunk that it reads, and `whole` for its result.
  FarOverlay(OpenChunks& edited, const BlockTable& types, ChunkReader& reader, ChunkData& finer,
             ChunkData* whole)
      : edited_(edited), types_(types), reader_(reader), finer_(finer), whole_(whole) {}

  // `terrain` is the generator's chunk, or else `filling` is. It must outlive the work.
  void start(const ChunkAddress& address, std::optional<Block> filling, const Chunk& terrain);
  // Returns whether it is done.
  bool step();

  // Then this is null if the terrain stands as it is.
  const ChunkData* result() const { return rows_copied_ > 0 ? whole_ : nullptr; }
  // Nothing that is stored over the chunk's footprint, at any height, is this high; in blocks.
  int top() const { return top_; }

 private:
  enum class Stage : std::uint8_t { kLooking, kCopying, kChoosing, kReading, kHalving };

  // How many stored chunks it has along each axis.
  int side() const { return 2 << (address_.ring - kStoredRings); }
  ChunkAddress part(int layer) const;

  void look_at_column();
  void copy_terrain();
  void choose_part();
  void read_part();
  void halve_layer();
  void put_part();

  OpenChunks& edited_;
  const BlockTable& types_;
  ChunkReader& reader_;
  ChunkData& finer_;
  ChunkData* whole_;

  ChunkAddress address_;
  std::optional<Block> filling_;
  const Chunk* terrain_ = nullptr;
  Stage stage_ = Stage::kLooking;
  int column_ = 0;
  unsigned layers_ = 0;  // of that column: those still to be added
  int layer_ = 0;
  int rows_copied_ = 0;
  int cells_ = 0;  // along each side of the part, as far as it has been halved
  int halved_layers_ = 0;
  int top_ = INT_MIN;
};

}  // namespace engine
