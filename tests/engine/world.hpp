// A world on the host, and a reader that sees a window only as the raycaster does.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/render/scene.hpp"
#include "engine/storage/memory_flash.hpp"
#include "engine/world/world.hpp"
#include "sim/model/raycast/window.hpp"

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
  // A custom block counts as air.
  std::uint32_t cell(const engine::ChunkAddress& chunk, engine::Int3 within) const {
    using sim::raycast::kMixed;
    const sim::raycast::Cell at = cell_of(chunk, within);
    const std::uint32_t kind = kind_of(at);
    if (kind == sim::raycast::kAir || kind == kMixed) return 0;
    auto block = static_cast<engine::Block>(window_.block_type(at));
    if (engine::kDistantGrass.has(block)) {
      block = engine::kGrass.shade(block - engine::kDistantGrass.first);
    }
    return block << 2 | kind;
  }
  // The kind and the block type at a texel of ring 0, inside a custom block if there is one.
  std::pair<engine::Kind, engine::Block> texel(engine::Int3 at) const {
    using namespace sim::raycast;
    const Triple place{all(at.x & kTexelMask), all(at.y & kTexelMask), all(at.z & kTexelMask)};
    const engine::Int3 block{at.x >> 3, at.y >> 3, at.z >> 3};
    std::uint32_t kind = kind_of(cell_of({}, block)), type = Window::kInherit;
    if (kind == kMixed) {
      const std::uint32_t variant = window_.variant_at(place)[0], number = texel_in_block(place)[0];
      kind = child(window_.customs, 8 * variant + number / 64, number % 64);
      type = window_.read<std::uint16_t>(window_.design_cells + 1024 * variant + 2 * number);
    }
    if (type == Window::kInherit) type = kind == kAir ? 0 : window_.block_type(cell_of({}, block));
    return {static_cast<engine::Kind>(kind), type};
  }
  bool is_custom(const engine::ChunkAddress& chunk, engine::Int3 within) const {
    return kind_of(cell_of(chunk, within)) == sim::raycast::kMixed;
  }
  engine::Block type(const engine::ChunkAddress& chunk, engine::Int3 within) const {
    return static_cast<engine::Block>(window_.block_type(cell_of(chunk, within)));
  }
  // The levels of sky, red, green and blue. Plain light has only the first two.
  std::array<int, 4> light(const engine::ChunkAddress& chunk, engine::Int3 within,
                           bool is_plain) const {
    const auto descriptor =
        window_.read<std::uint32_t>(window_.light_table + 4 * cell_of(chunk, within).slot());
    if ((descriptor & 1) == 0) return {static_cast<int>(descriptor >> 28)};
    const unsigned channels = (descriptor & 2) == 0 ? 1 : is_plain ? 2 : 4;
    const unsigned n = (within.y * 16 + within.z) * 16 + within.x;
    std::array<int, 4> levels{};
    for (unsigned channel = 0; channel < channels; ++channel) {
      const unsigned word = channels == 1 ? n / 8 : n / 4 * channels / 2 + channel / 2;
      const unsigned column = channels == 1 ? n % 8 : n % 4 + channel % 2 * 4;
      for (unsigned bit = 0; bit < 4; ++bit) {
        levels[channel] |=
            (window_.read<std::uint8_t>((descriptor & ~15U) + 4 * word + bit) >> column & 1) << bit;
      }
    }
    return levels;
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
  std::uint32_t kind_of(const sim::raycast::Cell& at) const {
    using sim::raycast::kMixed;
    std::uint32_t kind = in_region(at);
    const std::uint32_t brick = at.cell_in_chunk() / 64, cell = at.cell_in_chunk() % 64;
    if (kind == kMixed) kind = child(window_.chunk_nodes, at.slot(), brick);
    if (kind != kMixed) return kind;
    return child(window_.brick_nodes, at.slot() * 64 + brick, cell);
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

using FlashBytes = std::vector<std::uint8_t>;
inline FlashBytes blank_flash(std::size_t bytes = 1 << 20) {
  return FlashBytes(bytes, engine::storage::Flash::kErased);
}

// A focus, and the seed to use if the flash has no world.
struct Outlook {
  std::uint32_t seed = 0;
  engine::Int3 eye;
  int view = 0;
  engine::Angle yaw = 0;
  std::uint32_t ambient = 0;  // as in Daylight
};

// The SDRAM comes up full of rubbish. The picture is at its start, and the world gets `bytes`.
struct World {
  static constexpr std::size_t kPictureBytes = 2 * regs::kScreenWidth * regs::kScreenHeight;
  static constexpr std::size_t kUsualBytes = 30 << 20;

  explicit World(std::size_t bytes = kUsualBytes, FlashBytes flash_contents = blank_flash(),
                 const engine::Fitted& fitted = {})
      : flash_bytes(std::move(flash_contents)),
        arena(std::span(ram).subspan(kPictureBytes, bytes), regs::ram::kBase + kPictureBytes),
        manager(flash, arena, fitted) {
    manager.open();
    engine::describe_world(loader.window(), [this](auto at, auto value) { registers[at] = value; });
  }
  explicit World(FlashBytes flash_contents) : World(kUsualBytes, std::move(flash_contents)) {}

  void follow(const Outlook& outlook) {
    manager.choose_seed(outlook.seed);
    manager.follow(
        {outlook.eye, outlook.view, outlook.yaw, engine::kMostRings, 0, outlook.ambient});
  }
  bool step() { return manager.step(); }
  void settle(const Outlook& outlook) {
    for (follow(outlook); !manager.settled(); follow(outlook)) {
      while (step()) {
      }
    }
  }
  WindowReader reader() const { return {registers, ram}; }

  struct Picture {
    std::vector<std::uint8_t> bytes;
    std::uint32_t hits;
    bool operator==(const Picture&) const = default;
  };
  static constexpr engine::Angle kYaw = engine::degrees(30);
  static constexpr std::uint32_t kRays = 400 * 240;
  Picture draw(engine::Int3 eye, engine::Angle pitch, engine::Angle yaw = kYaw) {
    using engine::kOneBlock;
    const engine::Camera camera{
        {eye.x * kOneBlock, eye.y * kOneBlock, eye.z * kOneBlock}, yaw, pitch};
    const auto write = [this](auto at, auto value) { registers[at] = value; };
    engine::describe_view(camera, loader, engine::Viewport(false), look, write);
    const engine::Daylight day = engine::daylight_at(engine::time_of_day(look.minute));
    engine::describe_daylight(day, true, write);
    engine::describe_effects(look, camera, std::nullopt, write);
    engine::describe_shadows(camera, loader, day, look, write);
    const std::uint32_t hits = sim::raycast::draw_frame(registers, ram).hits;
    return {{ram.begin(), ram.begin() + 2 * kRays}, hits};
  }

  std::vector<std::uint8_t> ram = std::vector<std::uint8_t>(regs::ram::kSize, 0xA7);
  FlashBytes flash_bytes;
  engine::storage::MemoryFlash flash{flash_bytes};
  engine::Arena arena;
  engine::World manager;
  const engine::Loader& loader = manager.loader();
  sim::raycast::Registers registers;
  engine::Look look{.effects = 0};
};

}  // namespace test
