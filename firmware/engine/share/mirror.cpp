#include "engine/share/mirror.hpp"

#include <algorithm>
#include <cstring>

namespace engine::share {
namespace {

using storage::Heights;
using storage::Key;

// One for each ring's chunks, and one for all other records.
constexpr int kSlotPlanes = kStoredRings + 1, kSlotLayerBits = 3;
// Guesses leave room for what is wanted at once.
constexpr unsigned kMostGuesses = Mirror::kMostRecordsAsked - 12;

// Of the chunk that a record is, or belongs to.
ChunkAddress address_of(const Key& key) {
  return {key.kind == storage::Kind::kChunk ? key.level : 0, key.at()};
}

}  // namespace

void Mirror::restart(Buffer room, int dimension) {
  const bool is_roomy = room.size() >= 4 * kLeastBytes;
  Arena arena(room, 0);
  dimension_ = dimension;
  tiles_ = arena.take<TileState>(is_roomy ? kMostTiles : 28);
  columns_ = arena.take<Columns>(tiles_.size());
  slot_bits_ = is_roomy ? 4 : 3;
  slots_ = arena.take<std::uint32_t>(kSlotPlanes << (2 * slot_bits_ + kSlotLayerBits));
  ring_ = arena.take<std::uint8_t>(arena.bytes_left());
  std::ranges::fill(tiles_, TileState{{}, TileState::kUnused, 0});
  std::ranges::fill(slots_, 0);
  last_tile_ = tiles_.data();
  head_ = arriving_ = ring_.size() + 1;
  asked_.clear();
}

// Which chunks there are.

Mirror::TileState* Mirror::find_tile(const ChunkAddress& chunk) {
  const auto is_it = [first = Tile::holding(chunk)](const TileState& tile) {
    return tile.first == first && tile.stage != TileState::kUnused;
  };
  if (is_it(*last_tile_)) return last_tile_;
  const auto found = std::ranges::find_if(tiles_, is_it);
  return found != tiles_.end() ? last_tile_ = &*found : nullptr;
}

Heights& Mirror::column_in(const TileState& tile, const Int3& chunk) {
  constexpr int kMask = Tile::kSide - 1;
  return columns_[&tile - tiles_.data()][(chunk.z & kMask) * Tile::kSide + (chunk.x & kMask)];
}

// One that has been asked for keeps its place, or the rest of its answer would pass for all of the
// next one's.
const Heights* Mirror::column_of(const ChunkAddress& chunk) {
  static constexpr Heights kNone;
  if (!is_stored_address(Tile::holding(chunk))) return &kNone;
  if (TileState* const tile = find_tile(chunk)) {
    tile->last_used = ++uses_;
    return tile->stage == TileState::kListed ? &column_in(*tile, chunk.at) : nullptr;
  }
  TileState& oldest = *std::ranges::min_element(tiles_, {}, [](const TileState& tile) {
    return tile.stage == TileState::kAsked ? UINT32_MAX : tile.last_used;
  });
  if (oldest.stage == TileState::kAsked || !connection_.channel.has_room()) return nullptr;
  oldest = {Tile::holding(chunk), TileState::kAsked, ++uses_};
  columns_[&oldest - tiles_.data()].fill({});
  connection_.put(AskTile{oldest.first});
  return nullptr;
}

std::optional<bool> Mirror::is_stored(const ChunkAddress& chunk) {
  const Heights* const column = column_of(chunk);
  if (column == nullptr) return std::nullopt;
  return (column->mask >> (chunk.at.y - Tile::holding(chunk).at.y) & 1) != 0;
}

std::optional<Heights> Mirror::heights(const Key& chunk) {
  ChunkAddress address = address_of(chunk);
  const Heights* const column = column_of(address);
  if (column == nullptr) return std::nullopt;
  Heights heights = *column;
  const int floor = Tile::holding(address).at.y, above = address.at.y - floor;
  heights.mask >>= above;
  address.at.y = floor + Tile::kHeight;
  if (above == 0 || heights.highest < address.at.y) return heights;
  const Heights* const higher = column_of(address);
  if (higher == nullptr) return std::nullopt;
  heights.mask |= higher->mask << (Tile::kHeight - above);
  return heights;
}

void Mirror::ask_for_tiles_round(const ChunkAddress& chunk, int reach) {
  column_of(chunk);
  for (int z = -reach; z <= reach; ++z) {
    for (int x = -reach; x <= reach; ++x)
      column_of({chunk.ring, chunk.at + Int3{x, 0, z} * Tile::kSide});
  }
}

// A stored chunk never ceases to be one, so it does not matter what is heard first.
void Mirror::take(const StoredColumn& column) {
  const TileState* const tile = find_tile(column.lowest);
  if (tile == nullptr) return;
  Heights& heights = column_in(*tile, column.lowest.at);
  heights = {heights.mask | column.heights.mask, std::min(heights.lowest, column.heights.lowest),
             std::max(heights.highest, column.heights.highest)};
}

void Mirror::take(const Listed& listed) {
  if (TileState* const tile = find_tile(listed.chunk)) tile->stage = TileState::kListed;
}

void Mirror::note_stored(const ChunkAddress& chunk) {
  const ChunkAddress own = Tile::holding(chunk);
  for (const TileState& tile : tiles_) {
    const auto& [ring, at] = tile.first;
    if (ring != own.ring || at.x != own.at.x || at.z != own.at.z) continue;
    Heights& heights = column_in(tile, chunk.at);
    if (at.y == own.at.y) heights.mask |= std::uint64_t{1} << (chunk.at.y - at.y);
    heights.lowest = std::min(heights.lowest, chunk.at.y);
    heights.highest = std::max(heights.highest, chunk.at.y);
  }
}

// The records.

std::uint32_t& Mirror::slot_of(const Key& key) {
  const auto low = [](int at, int bits) { return at & ((1 << bits) - 1); };
  const int plane = key.kind == storage::Kind::kChunk ? key.level % kStoredRings : kStoredRings;
  const int column =
      (plane << slot_bits_ | low(key.z, slot_bits_)) << slot_bits_ | low(key.x, slot_bits_);
  return slots_[column << kSlotLayerBits | low(key.y, kSlotLayerBits)];
}

std::optional<Bytes> Mirror::find(const Key& key) {
  const std::uint32_t position = slot_of(key);
  if (head_ - position > ring_.size()) return std::nullopt;
  const Bytes record = ring_.subspan(position % ring_.size());
  Header header;
  std::memcpy(&header, record.data(), sizeof header);
  return header.key == key ? std::optional(record.subspan(sizeof header, header.size))
                           : std::nullopt;
}

void Mirror::note_changed(const ChunkAddress& chunk) {
  note_stored(chunk);
  if (const Key key = key_of(chunk, dimension_); find(key)) slot_of(key) = 0;
}

bool Mirror::ask_for(const Key& key, unsigned most_waiting) {
  if (asked_.size() >= most_waiting || !connection_.channel.has_room() || find(key) ||
      std::ranges::count(asked_.items(), key) != 0) {
    return false;
  }
  asked_.add(key);
  connection_.put(AskRecord{key});
  return true;
}

// The nearest columns go first.
void Mirror::ask_round(Key key, int reach) {
  const ChunkAddress middle = address_of(key);
  for (int distance = 0; distance <= reach; ++distance) {
    for (int z = -distance; z <= distance; ++z) {
      const int stride = z == -distance || z == distance ? 1 : 2 * distance;
      for (int x = -distance; x <= distance && asked_.size() < kMostGuesses; x += stride) {
        for (int y = -reach - 1; y <= reach + 1; ++y) {
          const Int3 at = middle.at + Int3{x, y, z};
          key = {key.kind, key.level, key.w, at.x, at.z, at.y};
          if (is_stored({middle.ring, at}).value_or(false)) ask_for(key, kMostGuesses);
        }
      }
    }
  }
}

void Mirror::ask_for_chunks_round(const ChunkAddress& chunk, int reach) {
  ask_round(key_of(chunk, dimension_), reach);
}

storage::Progress Mirror::read(const Key& key, Buffer& payload) {
  using enum storage::Progress;
  if (!may_be_fetched(key)) return kAbsent;
  if (const std::optional<Bytes> held = find(key)) {
    if (held->empty()) return kAbsent;
    if (held->size() > payload.size()) return kDamaged;
    payload = payload.first(held->size());
    std::ranges::copy(*held, payload.begin());
    return kDone;
  }
  const bool has_place = key.kind != storage::Kind::kBlockType;
  const std::optional<bool> exists = has_place ? is_stored(address_of(key)) : true;
  if (exists == false) return kAbsent;
  if (exists && ask_for(key, kMostRecordsAsked) && has_place) ask_round(key, 2);
  return kWorking;
}

// A record never straddles the end of the ring.
bool Mirror::take(const RecordPart& part, Bytes bytes) {
  const auto asked = std::ranges::find(asked_.items(), part.key);
  if (asked == asked_.items().end()) return false;
  const Header header{part.key, part.total};
  const std::uint32_t length = sizeof header + part.total;
  if (part.offset == 0) {
    const std::uint32_t to_end = ring_.size() - head_ % ring_.size();
    arriving_ = head_ + (length > to_end ? to_end : 0);
    head_ = arriving_ + length;
    std::memcpy(&ring_[arriving_ % ring_.size()], &header, sizeof header);
  }
  if (head_ - arriving_ != length || part.offset + bytes.size() > part.total) return false;
  std::ranges::copy(bytes, ring_.begin() + arriving_ % ring_.size() + sizeof header + part.offset);
  if (part.offset + bytes.size() < part.total) return false;
  slot_of(part.key) = arriving_;
  asked_.remove(asked - asked_.items().begin());
  return true;
}

}  // namespace engine::share
