// Reads a chunk from the store and decodes it, a small step at a time.
#pragma once

#include <optional>

#include "engine/content/chunk.hpp"
#include "engine/storage/store.hpp"

namespace engine {

constexpr storage::Key key_of(const ChunkAddress& address, int w) {
  return storage::Key::chunk(address.at, address.ring, w);
}

class ChunkReader {
 public:
  explicit ChunkReader(storage::Store& store) : store_(store) {}

  // Drops any work under way. Unless the work ends in kDone, `chunk` is left holding rubbish.
  void start(const storage::Key& key, ChunkData& chunk) {
    reading_.emplace(key, payload_);
    decoder_.reset();
    chunk_ = &chunk;
  }

  // It is also kWorking while it waits for the flash.
  storage::Progress step() {
    if (decoder_) return decoder_->step();
    const storage::Progress progress =
        reading_ ? store_.read(*reading_) : storage::Progress::kAbsent;
    if (!reading_ || progress != storage::Progress::kDone) return progress;
    decoder_.emplace(reading_->payload(), *chunk_);
    return storage::Progress::kWorking;
  }

 private:
  storage::Store& store_;
  std::optional<storage::Reading> reading_;
  std::optional<storage::ChunkDecoder> decoder_;
  ChunkData* chunk_ = nullptr;
  storage::PayloadBuffer payload_;
};

}  // namespace engine
