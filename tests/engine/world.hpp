// A loader on the host, and a reader that sees a window only as the raycaster does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/loader.hpp"
#include "game/scene.hpp"
#include "sim/raycast/window.hpp"

namespace test {

// Built on the raycaster's model, and so shares no code with the encoder.
class WindowReader {
 public:
  WindowReader(const sim::raycast::Registers& registers, std::span<const std::uint8_t> ram)
      : window_(registers, ram) {}

  bool present(const engine::ChunkAddress& chunk) const {
    return in_region(cell_of(chunk, {})) != sim::raycast::kAbsent;
  }

  // The kind of a cell of a present chunk, and above it the block type if the cell is not air.
  std::uint32_t cell(const engine::ChunkAddress& chunk, engine::Int3 within) const {
    using sim::raycast::kMixed;
    const sim::raycast::Cell at = cell_of(chunk, within);
    std::uint32_t kind = in_region(at);
    if (kind == kMixed) kind = child(window_.chunk_nodes, at.slot(), at.brick_in_chunk());
    if (kind == kMixed) {
      kind = child(window_.brick_nodes, at.slot() * 64 + at.brick_in_chunk(), at.cell_in_brick());
    }
    return kind == sim::raycast::kAir ? 0 : window_.block_type(at) << 2 | kind;
  }
  static std::uint32_t cell_holding(engine::Block block) {
    return block << 2 | static_cast<std::uint32_t>(engine::kind_of(block));
  }

 private:
  static sim::raycast::Cell cell_of(const engine::ChunkAddress& chunk, engine::Int3 within) {
    const auto along = [](int at, int cell) { return static_cast<std::uint32_t>(16 * at + cell); };
    return {static_cast<std::uint32_t>(chunk.ring), along(chunk.at.x, within.x),
            along(chunk.at.y, within.y), along(chunk.at.z, within.z)};
  }
  std::uint32_t child(std::uint32_t table, std::uint32_t node, std::uint32_t number) const {
    return window_.read<std::uint8_t>(table + 16 * node + number / 4) >> number % 4 * 2 & 3;
  }
  std::uint32_t in_region(const sim::raycast::Cell& at) const {
    return child(window_.region_nodes, at.region(), at.chunk_in_region());
  }

  sim::raycast::Window window_;
};

// Every slot of every ring, as the chunk that it stands for when the eye is in this block.
inline std::vector<engine::ChunkAddress> slots_round(engine::Int3 eye) {
  std::vector<engine::ChunkAddress> slots;
  for (int ring = 0; ring < engine::kMostRings; ++ring) {
    const engine::Int3 centre = engine::ChunkAddress::holding(eye, ring).at;
    for (int z = -7; z <= 8; ++z) {
      for (int x = -7; x <= 8; ++x) {
        for (int y = -3; y <= 4; ++y) {
          slots.push_back({ring, {centre.x + x, centre.y + y, centre.z + z}});
        }
      }
    }
  }
  return slots;
}

// The cell with this number, from 0 to 4095.
inline engine::Int3 nth_cell(unsigned n) {
  return {static_cast<int>(n & 15), static_cast<int>(n >> 4 & 15), static_cast<int>(n >> 8 & 15)};
}

// The SDRAM comes up full of rubbish. The picture is at its start, and the loader gets `bytes`.
struct World {
  static constexpr std::size_t kPictureBytes = 2 * regs::kScreenWidth * regs::kScreenHeight;

  explicit World(std::size_t bytes = 30 << 20)
      : arena(std::span(ram).subspan(kPictureBytes, bytes), regs::ram::kBase + kPictureBytes),
        loader(arena, engine::Loader::rings_that_fit(bytes)) {
    game::describe_world(loader.window(), [this](auto at, auto value) { registers[at] = value; });
  }

  void settle(const engine::Focus& focus) {
    loader.follow(focus);
    while (loader.step()) {
    }
    loader.follow(focus);
  }
  WindowReader reader() const { return {registers, ram}; }

  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(regs::ram::kSize, 0xA7);
  engine::Arena arena;
  engine::Loader loader;
  sim::raycast::Registers registers;
};

}  // namespace test
