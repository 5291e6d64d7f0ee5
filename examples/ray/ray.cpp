// A world of one block, and a frame in which every pixel casts the same ray at it, so that the
// raycaster's counters are those of that ray: docs/tutorial/one-ray.md.
#include <array>
#include <charconv>
#include <cstdint>
#include <string_view>

#include "drivers/mmio.hpp"
#include "drivers/uart.hpp"
#include "gen/regs.hpp"

extern "C" std::uint16_t free_ram_start[];  // from the linker script; the picture goes there

namespace {

using namespace regs::raycaster;

struct Vector {
  int x, y, z;
};

constexpr Vector kBlock{42, 8, 8};
constexpr int kOneBlock = 1 << 16, kUnit = 1 << 30;
constexpr Vector kEye{kOneBlock / 2, 17 * kOneBlock / 2, 17 * kOneBlock / 2};
constexpr Vector kFirstRay{kUnit, 0, 0}, kStepRight{0, 0, 0}, kStepDown{0, 0, 0};

constexpr unsigned kPixels = regs::kScreenWidth / 2 * (regs::kScreenHeight / 2);
constexpr unsigned kSolid = 1, kMixed = 3;  // air is 0
constexpr unsigned kType = 1, kRedAllOver = 0xF800'F800;

// Only the slots of the first four chunks along x are used.
static_assert(kBlock.x < 64 && kBlock.y < 16 && kBlock.z < 16);
constexpr unsigned kSlots = 4;

using Node = std::array<std::uint32_t, 4>;
alignas(16) std::array<Node, 32> regions;
alignas(16) std::array<Node, kSlots> chunks;
alignas(16) std::array<std::array<Node, 64>, kSlots> bricks;
alignas(16) std::array<std::uint32_t, kSlots> descriptors;
alignas(16) std::array<std::uint32_t, 4> colours{0, 0, kRedAllOver, 0};

// Which of a node's children holds the block, if each is `width` cells wide.
constexpr unsigned child_of(int width) {
  const auto spread = [width](int cell) { return (cell / width & 1) | (cell / width & 2) << 2; };
  return spread(kBlock.x) | spread(kBlock.z) << 1 | spread(kBlock.y) << 2;
}

void mark(Node& node, unsigned child, unsigned kind) { node[child / 16] |= kind << child % 16 * 2; }

void place_block() {
  const unsigned slot = kBlock.x / 16;
  mark(regions[0], child_of(16), kMixed);
  mark(chunks[slot], child_of(4), kMixed);
  mark(bricks[slot][child_of(4)], child_of(1), kSolid);
  descriptors[slot] = kType << 16;
}

std::uint32_t address_of(const auto& table) { return reinterpret_cast<std::uintptr_t>(&table); }

void write_vector(std::uint32_t first_register, Vector vector) {
  mmio::write32(first_register, vector.x);
  mmio::write32(first_register + 4, vector.y);
  mmio::write32(first_register + 8, vector.z);
}

void set_up() {
  mmio::write32(kRegionNodes, address_of(regions));
  mmio::write32(kChunkNodes, address_of(chunks));
  mmio::write32(kBrickNodes, address_of(bricks));
  mmio::write32(kChunkTable, address_of(descriptors));
  mmio::write32(kColourTable, address_of(colours));
  mmio::write32(kTarget, address_of(free_ram_start));
  mmio::write32(kMode, kModeBanded.mask);
  mmio::write32(kLimits, 60 | kLimitsHeadroom.mask);
  mmio::write32(kLightX, 0xFFFF);
  mmio::write32(kHorizon, 0xB0D0F0);
  mmio::write32(kZenith, 0x2050C0);
  write_vector(kCameraX, kEye);
  write_vector(kCornerX, kFirstRay);
  write_vector(kRightX, kStepRight);
  write_vector(kDownX, kStepDown);
}

void report(std::string_view name, unsigned value, int base = 10) {
  std::array<char, 10> digits{};
  uart::print(name);
  uart::print({digits.begin(), std::to_chars(digits.begin(), digits.end(), value, base).ptr});
  uart::send('\n');
}

}  // namespace

[[gnu::noipa]] void draw() {
  mmio::barrier();
  mmio::write32(kCommand, kCommandStart.mask);
  while (kStatusBusy.get(mmio::read32(kStatus)) != 0) {
  }
  asm volatile("fence.i" ::: "memory");  // the data cache knows nothing of the new picture
}

int main() {
  place_block();
  set_up();
  draw();
  mmio::write32(regs::display::kPicture,
                mmio::read32(kTarget) | regs::display::kPictureEnable.mask);
  report("rays that hit: ", mmio::read32(kHits));
  report("passes a ray:  ", mmio::read32(kPasses) / kPixels);
  report("first pixel:   ", free_ram_start[0], 16);
}
