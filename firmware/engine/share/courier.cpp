#include "engine/share/courier.hpp"

#include <algorithm>

namespace engine::share {

// A chunk that the store lacks some of is copied as it is now.
void Courier::begin(const Question& question) {
  question_ = question;
  columns_listed_ = -1;
  reading_.reset();
  encoder_.reset();
  const auto* const record = std::get_if<AskRecord>(&question);
  if (record == nullptr) return;
  const std::optional<ChunkAddress> address = chunk();
  const OpenChunk* const open = address ? world_.find_open(*address) : nullptr;
  if (open != nullptr && open->is_newer_than_store()) {
    copy_chunk(*open->data, snapshot_);
    encoder_.emplace(snapshot_, payload_);
  } else if (record->key.kind != storage::Kind::kAttribute ||
             record->key.level == world_.catalogue().normals) {
    reading_.emplace(record->key, payload_);
  }
}

std::optional<ChunkAddress> Courier::chunk() const {
  const auto* const record = std::get_if<AskRecord>(&question_);
  if (record == nullptr || record->key.kind != storage::Kind::kChunk) return std::nullopt;
  return ChunkAddress{record->key.level, record->key.at()};
}

Courier::Outcome Courier::step(Connection& connection) {
  if (const auto* tile = std::get_if<AskTile>(&question_)) {
    return step_listing(Tile::holding(tile->chunk), connection);
  }
  return step_record(std::get_if<AskRecord>(&question_)->key, connection);
}

// These go first, so that one which is saved meanwhile is not missed. Those above and below the
// tile count too, for the bounds of its columns.
void Courier::list_unsaved(const ChunkAddress& tile, Connection& connection) {
  for (const OpenChunk& open : world_.open_chunks()) {
    ChunkAddress level_with_it = open.address;
    level_with_it.at.y = tile.at.y;
    if (open.is_newer_than_store() && Tile::holding(level_with_it) == tile) {
      connection.put(Unsaved{open.address});
    }
  }
}

Courier::Outcome Courier::step_listing(const ChunkAddress& tile, Connection& connection) {
  constexpr std::size_t kRoomForAStep = 2048;
  if (connection.channel.room() < kRoomForAStep) return Outcome::kNoRoom;
  if (columns_listed_ < 0) {
    list_unsaved(tile, connection);
    columns_listed_ = 0;
    return Outcome::kWorking;
  }
  do {
    const Int3 aside{columns_listed_ % Tile::kSide, 0, columns_listed_ / Tile::kSide};
    const ChunkAddress lowest{tile.ring, tile.at + aside};
    const std::optional<storage::Heights> heights =
        world_.heights(key_of(lowest, world_.dimension()));
    if (!heights) return Outcome::kWorking;
    if (!heights->empty()) connection.put(StoredColumn{lowest, *heights});
  } while (++columns_listed_ % Tile::kSide != 0);
  if (columns_listed_ < Tile::kSide * Tile::kSide) return Outcome::kWorking;
  connection.put(Listed{tile});
  return Outcome::kAnswered;
}

// To the guest a damaged record is absent, and so gives way to the terrain as it does here.
Courier::Outcome Courier::step_record(const storage::Key& key, Connection& connection) {
  Bytes payload;
  if (encoder_) {
    payload = encoder_->step();
    if (payload.empty()) return Outcome::kWorking;
  } else if (reading_) {
    const storage::Progress progress = world_.read(*reading_);
    if (progress == storage::Progress::kWorking) return Outcome::kWorking;
    if (progress == storage::Progress::kDone) payload = reading_->payload();
  }
  const std::size_t parts = payload.size() / RecordPart::kMostBytes + 1;
  if (connection.channel.room() < payload.size() + parts * RecordPart::kOverhead) {
    return Outcome::kNoRoom;
  }
  RecordPart part{key, static_cast<std::uint16_t>(payload.size())};
  do {
    const Bytes bytes = payload.first(std::min(payload.size(), RecordPart::kMostBytes));
    connection.put(part, bytes);
    part.offset += bytes.size();
    payload = payload.subspan(bytes.size());
  } while (!payload.empty());
  return Outcome::kAnswered;
}

}  // namespace engine::share
