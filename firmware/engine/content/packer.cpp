#include "engine/content/packer.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kRowsPerStep = 4;
// Each change of block costs as much as ten cells that are alike, so they end a step early.
constexpr int kChangesPerStep = 128;

}  // namespace

void Packer::start(const ChunkData& source) {
  source_ = &source;
  row_ = 0;
  recent_ = {};
  chunk_.restart(&source);
}

Chunk::Cell Packer::cell_for(Block block) {
  Known& known = recent_[block % recent_.size()];
  if (known.block == block) return known.cell;
  const Kind kind = types_.optical_kind(block);
  if (kind == Kind::kEmpty) return 0;
  const std::span<const Block> palette = chunk_.palette();
  const auto place = std::ranges::find(palette, block);
  known = {block, place == palette.end() ? chunk_.add_to_palette(block, kind)
                                         : Chunk::cell_at(place - palette.begin(), kind)};
  return known.cell;
}

bool Packer::step() {
  Known last;
  int changes = 0;
  const int end = std::min(row_ + kRowsPerStep, kChunkSide);
  for (; row_ < end && changes < kChangesPerStep; ++row_) {
    const Block* const row = &source_->cells[ChunkData::index(0, 0, row_)];
    for (int x = 0; x < kChunkSide; ++x) {
      Chunk::Pillar& pillar = chunk_.pillar(x, row_);
#pragma GCC unroll 16
      for (int y = 0; y < kChunkSide; ++y) {
        const Block block = row[ChunkData::index(x, y, 0)];
        if (block != last.block) [[unlikely]] {
          last = {block, cell_for(block)};
          ++changes;
        }
        pillar[y] = last.cell;
      }
    }
  }
  return row_ == kChunkSide;
}

}  // namespace engine
