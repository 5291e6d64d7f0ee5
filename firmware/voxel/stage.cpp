#include "voxel/stage.hpp"

#include <unistd.h>

#include <algorithm>

#include "drivers/mmio.hpp"

namespace voxel {
namespace {

constexpr std::size_t kPictureBytes = 2 * (regs::kScreenWidth / 2) * (regs::kScreenHeight / 2);

// Past malloc(), which would spend several frames on clearing it.
engine::Arena take_memory() {
  constexpr std::size_t kLine = engine::Arena::kLineBytes;
  const std::size_t materials = mmio::read32(regs::system::kRamBytes) / 4;
  const std::size_t bytes = 2 * kPictureBytes + engine::Window::fixed_bytes(1) + materials;
  const auto start = reinterpret_cast<std::intptr_t>(sbrk(bytes + kLine));
  if (start == -1) std::__throw_bad_alloc();
  const std::uint32_t address = (start + kLine - 1) & ~(kLine - 1);
  return {{reinterpret_cast<std::uint8_t*>(address), bytes}, address};
}

std::uint32_t take_picture(engine::Arena& arena) {
  return arena.address_of(arena.take<std::uint8_t>(kPictureBytes).data());
}

}  // namespace

Stage& Stage::get() {
  static auto* const stage = new Stage(take_memory());
  return *stage;
}

Stage::Stage(engine::Arena arena)
    : pictures_{take_picture(arena), take_picture(arena)}, window_(arena, 1) {
  for (int y = kLowest.y; y < kHighest.y; y += engine::kChunkSide) {
    for (int z = kLowest.z; z < kHighest.z; z += engine::kChunkSide) {
      for (int x = kLowest.x; x < kHighest.x; x += engine::kChunkSide) {
        window_.store(engine::ChunkAddress::holding({x, y, z}, 0), kAir);
      }
    }
  }
}

bool Stage::contains(Cell cell) {
  return cell.x >= kLowest.x && cell.y >= kLowest.y && cell.z >= kLowest.z &&
         cell.x <= kHighest.x && cell.y <= kHighest.y && cell.z <= kHighest.z;
}

int Stage::chunk_of(Cell cell) {
  const auto along = [cell](int Cell::* axis) {
    return (cell.*axis - kLowest.*axis) >> engine::kChunkBits;
  };
  return (along(&Cell::y) * kSide + along(&Cell::z)) * kSide + along(&Cell::x);
}

Block Stage::at(Cell cell) const {
  const Blocks* const blocks = contains(cell) ? chunks_[chunk_of(cell)].get() : nullptr;
  return blocks != nullptr ? (*blocks)[engine::index_in_chunk(cell)] : kAir;
}

void Stage::set(Cell cell, Block block) {
  block = static_cast<Blocks::value_type>(block);
  if (!contains(cell) || at(cell) == block) return;
  std::unique_ptr<Blocks>& blocks = chunks_[chunk_of(cell)];
  if (!blocks) blocks = std::make_unique<Blocks>();
  const unsigned index = engine::index_in_chunk(cell);
  (*blocks)[index] = block;
  top_ = std::max(top_, cell.y + 1);

  const auto chunk = engine::ChunkAddress::holding(cell, 0);
  if (window_.patch(chunk, index, {block}) == engine::Window::Patch::kNoRoom) {
    std::__throw_bad_alloc();
  }
  window_.finish_patches(chunk);
}

}  // namespace voxel
