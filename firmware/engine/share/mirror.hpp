// What a guest holds of the owner's records: which chunks there are round the player, and the
// records that were fetched last. It asks for what it lacks, and for what is likely to be next.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/share/messages.hpp"

namespace engine::share {

class Mirror {
 public:
  static constexpr std::size_t kLeastBytes = 128 << 10;
  static constexpr std::uint16_t kMostRecordsAsked = 40;
  static constexpr unsigned kMostTiles = 96;

  explicit Mirror(Connection& connection) : connection_(connection) {}
  // Forgets everything, and from now on keeps it in `room`.
  void restart(Buffer room, int dimension);

  // As storage::Source's.
  std::optional<storage::Heights> heights(const storage::Key& chunk);
  storage::Progress read(const storage::Key& key, Buffer& payload);

  // Each asks for it, unless it is held or has been asked for.
  void ask_for(const ChunkAddress& chunk) { ask_for(key_of(chunk, dimension_), kMostRecordsAsked); }
  void ask_for_tiles_round(const ChunkAddress& chunk, int reach);
  // The stored chunks within so many columns, and one more up and down.
  void ask_for_chunks_round(const ChunkAddress& chunk, int reach);

  // What the owner says.
  void take(const StoredColumn& column);
  void take(const Listed& listed);
  void note_stored(const ChunkAddress& chunk);
  void note_changed(const ChunkAddress& chunk);
  // Returns whether that was the last part.
  bool take(const RecordPart& part, Bytes bytes);

 private:
  struct TileState {
    ChunkAddress first;
    enum : std::uint8_t { kUnused, kAsked, kListed } stage;
    std::uint32_t last_used;
  };
  using Columns = std::array<storage::Heights, Tile::kSide * Tile::kSide>;
  // It comes before each payload in the ring.
  struct Header {
    storage::Key key;
    std::uint32_t size;
  };

  TileState* find_tile(const ChunkAddress& chunk);
  storage::Heights& column_in(const TileState& tile, const Int3& chunk);
  // Null until the tile that has this chunk is listed.
  const storage::Heights* column_of(const ChunkAddress& chunk);
  std::optional<bool> is_stored(const ChunkAddress& chunk);

  std::uint32_t& slot_of(const storage::Key& key);
  std::optional<Bytes> find(const storage::Key& key);
  // Returns whether it was asked for just now.
  bool ask_for(const storage::Key& key, unsigned most_waiting);
  void ask_round(storage::Key key, int reach);

  Connection& connection_;
  int dimension_ = 0;

  std::span<TileState> tiles_;
  std::span<Columns> columns_;
  TileState* last_tile_ = nullptr;
  std::uint32_t uses_ = 0;

  // The records lie end to end in a ring, and the newest overwrite the oldest. A position counts
  // all bytes that it has ever had. Each key has one slot, by the low bits of its place.
  Buffer ring_;
  std::span<std::uint32_t> slots_;
  int slot_bits_ = 0;  // of x, and of z
  std::uint32_t head_ = 0;
  std::uint32_t arriving_ = 0;  // the position of the record whose parts are coming
  List<storage::Key, kMostRecordsAsked> asked_;
};

}  // namespace engine::share
