// Makes the record of one part of a chunk as it was at a save's moment, a small step at a time.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "engine/storage/codec.hpp"
#include "engine/world/coarsener.hpp"
#include "engine/world/moment.hpp"

namespace engine {

class PartEncoder {
 public:
  PartEncoder(const Moment& moment, Coarsener& coarsener, storage::PayloadBuffer& out)
      : moment_(moment), coarsener_(coarsener), out_(out) {}

  void start(OpenChunk& chunk, unsigned part) {
    chunk_ = &chunk;
    part_ = part;
    moment_.recall(chunk, part, then_);
    encoder_.emplace(then_, out_);
    // A page that has gone back to nothing is removed.
    const bool is_blank =
        part != kBlocksPart && std::ranges::all_of(then_.cells, std::logical_not());
    payload_ = is_blank ? std::optional(storage::Bytes{}) : std::nullopt;
  }
  // Before it encodes a chunk's blocks, it carries their changes into the next ring.
  void step() {
    if (part_ == kBlocksPart && coarsener_.step_in_save(*chunk_, then_)) return;
    if (const storage::Bytes bytes = encoder_->step(); !bytes.empty()) payload_ = bytes;
  }
  void finish() { chunk_ = nullptr; }

  // Null unless it has been started.
  OpenChunk* chunk() const { return chunk_; }
  unsigned part() const { return part_; }
  // None until it has had its steps.
  const std::optional<storage::Bytes>& payload() const { return payload_; }

 private:
  const Moment& moment_;
  Coarsener& coarsener_;
  storage::PayloadBuffer& out_;
  OpenChunk* chunk_ = nullptr;
  unsigned part_ = kBlocksPart;
  std::optional<storage::Bytes> payload_;
  std::optional<storage::ChunkEncoder> encoder_;
  ChunkData then_;
};

}  // namespace engine
