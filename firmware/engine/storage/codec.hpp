// Compresses chunks and designs. docs/reference/world-format.md describes the stream of bits.
#pragma once

#include <array>
#include <cstdint>

#include "engine/content/chunk_data.hpp"
#include "engine/storage/bits.hpp"
#include "engine/storage/key.hpp"

namespace engine::storage {

// How far a job that is done in steps has come.
enum class Progress : std::uint8_t { kWorking, kDone, kAbsent, kDamaged };

// Room for any chunk or design.
using PayloadBuffer = std::array<std::uint8_t, kLargestPayload>;

// Each returns the part of `out` that it filled, which is never empty.
Bytes encode(const ChunkData& chunk, PayloadBuffer& out);
Bytes encode(const Design& design, PayloadBuffer& out);

// Each is safe with any bytes. If they are no encoding, it returns false and leaves rubbish.
bool decode(Bytes bytes, ChunkData& chunk);
bool decode(Bytes bytes, Design& design);

// The blocks that a stream has named so far. Later mentions are by their place in this list.
struct Palette {
  static constexpr unsigned kCapacity = 255;

  std::array<Block, kCapacity> blocks;
  unsigned size = 0;
  unsigned index_bits = 0;  // enough for 0 to `size`, which itself announces a new block

  void add(Block block) {
    if (size == kCapacity) return;
    blocks[size++] = block;
    if (size >> index_bits != 0) ++index_bits;
  }
};

// Writes the cells of a chunk or a design, and a chunk's custom blocks.
class CellWriter {
 public:
  explicit CellWriter(PayloadBuffer& out) : bits_(out.data()) {}

  // From cell `done` on, until the end or until `effort` is spent: a cell costs 1.
  void put_cells(std::span<const Block> cells, unsigned side, unsigned& done, int effort);
  void put_customs(std::span<const Custom> customs);
  void put_coats(std::span<const Custom> customs);
  void put_smart(const Smart& smart);
  Bytes finish() { return bits_.finish(); }

 private:
  void put_block(Block block);

  BitWriter bits_;
  Palette palette_;
  std::array<std::uint8_t, 512> place_of_{};  // a hash table of places in the palette, plus one
};

// Encodes a chunk in steps of some thousand instructions. Both arguments must outlive it.
class ChunkEncoder {
 public:
  ChunkEncoder(const ChunkData& chunk, PayloadBuffer& out) : writer_(out), chunk_(&chunk) {}
  // Empty until it has finished.
  Bytes step();

 private:
  CellWriter writer_;
  const ChunkData* chunk_;
  unsigned cells_done_ = 0;
};

// Decodes a chunk in steps of a few thousand instructions. Both arguments must outlive it.
class ChunkDecoder {
 public:
  ChunkDecoder(Bytes bytes, ChunkData& chunk) : bits_(bytes), chunk_(&chunk) {}
  // kWorking, then kDone or kDamaged.
  Progress step();

 private:
  Progress read_customs();
  Progress read_coats();

  BitReader bits_;
  Palette palette_;
  ChunkData* chunk_;
  unsigned cells_done_ = 0;
  unsigned customs_left_ = 0;
  unsigned customs_passed_ = 0;  // by the coats so far
  bool in_order_ = true;
  std::array<std::uint32_t, ChunkData::kCells / 32> has_custom_{};
};

}  // namespace engine::storage
