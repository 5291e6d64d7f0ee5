#include "engine/terrain/probe.hpp"

namespace engine {
namespace {

constexpr int kRowsCopiedPerStep = 4;

int cell_in_chunk(int block, int ring) { return block >> ring & (kChunkSide - 1); }

void copy_row(const Chunk& from, int z, ChunkData& to) {
  const Block* const palette = from.palette().data();
  for (int x = 0; x < kChunkSide; ++x) {
    const Chunk::Pillar& pillar = from.pillar(x, z);
#pragma GCC unroll 16
    for (int y = 0; y < kChunkSide; ++y) {
      const Chunk::Cell cell = pillar[y];
      to.cells[ChunkData::index(x, y, z)] = cell == 0 ? kAir : palette[cell & Chunk::kIndexMask];
    }
  }
}

}  // namespace

bool Probe::has_surveyed(ChunkAddress address) {
  address.at.y = 0;
  if (surveying_.address != address) {
    surveying_ = {address};
    generating_ = {};
    survey_.start(address, column_);
  }
  if (surveying_.done) return true;
  surveying_.done = survey_.step();
  return false;
}

bool Probe::has_generated(const ChunkAddress& address) {
  if (!has_surveyed(address)) return false;
  if (generating_.address != address) {
    generating_ = {address};
    rows_read_ = 0;
    generator_.start(address, column_);
  }
  if (generating_.done) return true;
  generating_.done = generator_.step();
  return false;
}

const Column& Probe::column_at(int x, int z) {
  while (!has_surveyed(ChunkAddress::holding({x, 0, z}, ring_))) {
  }
  return column_;
}

Block Probe::block(Int3 at) {
  while (!has_generated(ChunkAddress::holding(at, ring_))) {
  }
  if (const std::optional<Block> filling = generator_.filling()) return *filling;
  return generator_.chunk().block(
      {cell_in_chunk(at.x, ring_), cell_in_chunk(at.y, ring_), cell_in_chunk(at.z, ring_)});
}

int Probe::surface(int x, int z) {
  const int top = column_at(x, z).top;
  if (top == Column::kNothing) return 0;
  for (int y = top << ring_; y >= generator_.heights().first; --y) {
    if (block({x, y - 1, z}) != kAir) return y;
  }
  return 0;
}

int Probe::ground(int x, int z) {
  return column_at(x, z).spot(cell_in_chunk(x, ring_), cell_in_chunk(z, ring_)).ground << ring_;
}

[[gnu::cold]] bool Probe::step_reading(const ChunkAddress& address, ChunkData& chunk) {
  if (!has_generated(address)) return false;
  if (const std::optional<Block> filling = generator_.filling()) {
    chunk.fill(*filling);
    return true;
  }
  for (int row = 0; row < kRowsCopiedPerStep; ++row)
    copy_row(generator_.chunk(), rows_read_++, chunk);
  if (rows_read_ < kChunkSide) return false;
  rows_read_ = 0;
  chunk.custom_count = 0;
  for (const Custom& custom : generator_.chunk().customs()) chunk.add(custom);
  chunk.sort_customs();
  return true;
}

void Probe::read(const ChunkAddress& address, ChunkData& chunk) {
  rows_read_ = 0;
  while (!step_reading(address, chunk)) {
  }
}

}  // namespace engine
