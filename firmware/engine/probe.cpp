#include "engine/probe.hpp"

namespace engine {
namespace {

int cell_in_chunk(int block, int ring) { return block >> ring & (kChunkSide - 1); }

}  // namespace

void Probe::visit_column(int x, int z) {
  const ChunkAddress address = ChunkAddress::holding({x, 0, z}, ring_);
  if (surveyed_ == address) return;
  survey_.start(address, column_);
  while (!survey_.step()) {
  }
  surveyed_ = address;
}

Block Probe::block(Int3 at) {
  const ChunkAddress address = ChunkAddress::holding(at, ring_);
  if (generated_ != address) {
    visit_column(at.x, at.z);
    generator_.start(address, column_);
    while (!generator_.step()) {
    }
    generated_ = address;
  }
  if (const std::optional<Block> filling = generator_.filling()) return *filling;
  return generator_.chunk().block(
      {cell_in_chunk(at.x, ring_), cell_in_chunk(at.y, ring_), cell_in_chunk(at.z, ring_)});
}

int Probe::surface(int x, int z) {
  visit_column(x, z);
  int y = column_.top << ring_;
  while (block({x, y - 1, z}) == kAir) --y;
  return y;
}

int Probe::ground(int x, int z) {
  visit_column(x, z);
  return column_.spot(cell_in_chunk(x, ring_), cell_in_chunk(z, ring_)).ground << ring_;
}

}  // namespace engine
