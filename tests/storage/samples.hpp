// Chunks and worlds for the tests, the same on every machine.
#pragma once

#include <memory>
#include <random>

#include "engine/content/chunk_data.hpp"
#include "tests/storage/rig.hpp"

namespace storage_test {

// Layers, boxes, stray cells and custom blocks, in amounts that `random` chooses.
std::unique_ptr<engine::ChunkData> random_chunk(std::mt19937& random);

Image encoded(const auto& chunk_or_design) {
  const auto buffer = std::make_unique<PayloadBuffer>();
  const Bytes bytes = encode(chunk_or_design, *buffer);
  return {bytes.begin(), bytes.end()};
}

Image packed(const auto& record) {
  Image bytes(sizeof record);
  bytes.resize(pack(record, bytes).size());
  return bytes;
}

// Settings, a player, three block types, a design, that many chunks, and a record of no known kind.
Contents sample_world(int chunks);

Image read_image(const std::string& path);
void write_image(const std::string& path, Bytes bytes);

}  // namespace storage_test
