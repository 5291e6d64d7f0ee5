#include "tests/raycast/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

namespace test {
namespace {

namespace r = regs::raycaster;

constexpr std::uint32_t kRamBytes = 32 << 20;
constexpr std::uint32_t kRegionNodes = 0x10'0010, kChunkNodes = 0x11'0020, kChunkTable = 0x14'0030,
                        kColourTable = 0x15'0040, kBrickNodes = 0x20'0050, kMaterials = 0xB0'0000;
constexpr unsigned kSlots = 4 * 16 * 8 * 16, kCells = 4096;
constexpr unsigned kKindSolid = 1, kKindAbsent = 1, kKindWater = 2, kKindMixed = 3;

std::uint32_t hash(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t seed) {
  std::uint32_t h = a * 0x9E37'79B1 ^ b * 0x85EB'CA77 ^ c * 0xC2B2'AE3D ^ seed * 0x27D4'EB2F;
  h = (h ^ h >> 15) * 0x2C1B'3C6D;
  return h ^ h >> 13;
}

// Rises and falls between 0 and period / 2.
int zigzag(int n, int period) { return std::abs((n % period + period) % period - period / 2); }

unsigned morton(int x, int y, int z) {
  unsigned number = 0;
  for (const int bit : {1, 0}) {
    for (const int coordinate : {y, z, x}) number = number << 1 | (coordinate >> bit & 1);
  }
  return number;
}

unsigned slot_of(unsigned ring, const Int3& chunk) {
  return ((ring * 8 + (chunk[1] & 7)) * 16 + (chunk[2] & 15)) * 16 + (chunk[0] & 15);
}

unsigned cell_number(const Int3& c) {
  return morton(c[0] >> 2, c[1] >> 2, c[2] >> 2) * 64 + morton(c[0], c[1], c[2]);
}

Int3 shifted(const Int3& v, unsigned bits) { return {v[0] >> bits, v[1] >> bits, v[2] >> bits}; }

unsigned kind_of(std::uint8_t type) {
  if (type == kAir) return 0;
  return type == kWater ? kKindWater : type == kCustom ? kKindMixed : kKindSolid;
}

unsigned kind_of(std::span<const std::uint8_t> types) {
  const unsigned first = kind_of(types[0]);
  const bool same = std::ranges::all_of(types, [&](auto type) { return kind_of(type) == first; });
  return same ? first : kKindMixed;
}

std::vector<std::uint8_t> sample(const World& world, unsigned ring, const Int3& chunk) {
  std::vector<std::uint8_t> types(kCells);
  for (int i = 0; i < static_cast<int>(kCells); ++i) {
    const Int3 cell{chunk[0] * 16 + i % 16, chunk[1] * 16 + i / 256, chunk[2] * 16 + i / 16 % 16};
    types[cell_number(cell)] = world({cell[0] << ring, cell[1] << ring, cell[2] << ring});
  }
  return types;
}

}  // namespace

World rough_terrain(unsigned seed, int ground_level) {
  return [seed, ground_level](const Int3& block) -> std::uint8_t {
    const auto [x, absolute_y, z] = block;
    const int y = absolute_y - ground_level;
    if (y > 60) return kAir;
    if (y < -56) return kStone;
    const std::uint32_t here = hash(x, y, z, seed), column = hash(x, 0, z, seed);
    const int height =
        (zigzag(x + 2 * z, 311) + zigzag(2 * x - z, 197) + zigzag(x, 46) + zigzag(z, 58)) / 4 - 50;
    if (y <= height) {
      if (zigzag(x + y, 37) + zigzag(z - y, 41) + zigzag(y, 23) < 9) return kAir;
      // Some chunks have more types than a palette holds.
      return kStone + (hash(x >> 5, 1, z >> 5, seed) % 8 == 0 ? here % 40 : (y & 7));
    }
    if (y < -22) return kWater;
    if (column % 150 == 0 && y < height + 12) return y == height + 1 ? kCustom : kStone + 9;
    return here % 9000 == 0 ? kStone + 10 : kAir;
  };
}

Scene::Scene(const World& world, const Int3& centre, unsigned rings, unsigned holes_percent)
    : ram(kRamBytes, 0xA5), chunks_(kSlots), next_material_(kMaterials) {
  for (unsigned ring = 0; ring < rings; ++ring) {
    const Int3 middle = shifted(centre, 4 + ring);
    for (int i = 0; i < 15 * 7 * 15; ++i) {
      const Int3 chunk{middle[0] + i % 15 - 7, middle[1] + i / 225 - 3,
                       middle[2] + i / 15 % 15 - 7};
      if (hash(i, ring, 2, 3) % 100 < holes_percent) continue;
      chunks_[slot_of(ring, chunk)] = sample(world, ring, chunk);
    }
  }
  for (unsigned slot = 0; slot < kSlots; ++slot) encode(slot, chunks_[slot]);
  for (unsigned type = 0; type < 256; ++type) {
    put(kColourTable + 4 * type, colour(type, true) | colour(type, false) << 16, 4);
  }

  registers[r::kMode] = r::kModeLastRing.put(rings - 1);
  registers[r::kTarget] = kTarget;
  registers[r::kLimits] = r::kLimitsView.put(100 << (rings - 1)) | r::kLimitsHeadroom.mask;
  registers[r::kFog] = r::kFogStart.put(20) | r::kFogDensity.put(800 >> (rings - 1));
  registers[r::kHorizon] = 0xC8DCF0;
  registers[r::kZenith] = 0x2050FF;
  registers[r::kLightX] = 0xD0A0;
  registers[r::kLightY] = 0xFF10;
  registers[r::kLightZ] = 0xB880;
  registers[r::kRegionNodes] = kTarget + kRegionNodes;
  registers[r::kChunkNodes] = kTarget + kChunkNodes;
  registers[r::kBrickNodes] = kTarget + kBrickNodes;
  registers[r::kChunkTable] = kTarget + kChunkTable;
  registers[r::kColourTable] = kTarget + kColourTable;
}

void Scene::look(const Real3& eye, double yaw, double pitch, sim::raycast::FrameSize size,
                 bool native) {
  const double sy = std::sin(yaw * std::numbers::pi / 180),
               cy = std::cos(yaw * std::numbers::pi / 180);
  const double sp = std::sin(pitch * std::numbers::pi / 180),
               cp = std::cos(pitch * std::numbers::pi / 180);
  const Real3 forward{sy * cp, sp, -cy * cp}, right{cy, 0, sy}, down{sy * sp, -cp, -cy * sp};
  const double width = size.width / (native ? 1.0 : 2.0),
               height = size.height / (native ? 1.0 : 2.0);
  const double pixel_size = 2 / width;
  const auto fixed = [](double value) { return std::llround(std::ldexp(value, 30)); };
  for (unsigned axis = 0; axis < 3; ++axis) {
    registers[r::kCameraX + 4 * axis] = std::llround(eye[axis] * 65536) & r::kCameraXPosition.mask;
    registers[r::kRightX + 4 * axis] = fixed(right[axis] * pixel_size);
    registers[r::kDownX + 4 * axis] = fixed(down[axis] * pixel_size);
    registers[r::kCornerX + 4 * axis] = fixed(
        forward[axis] - (right[axis] * (width - 1) + down[axis] * (height - 1)) / 2 * pixel_size);
  }
  registers[r::kMode] = (registers[r::kMode] & ~r::kModeNative.mask) | r::kModeNative.put(native);
}

bool Scene::loaded(unsigned ring, const Int3& block) const {
  return !chunks_[slot_of(ring, shifted(block, 4 + ring))].empty();
}

std::uint8_t Scene::type(unsigned ring, const Int3& block) const {
  return chunks_[slot_of(ring, shifted(block, 4 + ring))].at(cell_number(shifted(block, ring)));
}

std::uint16_t Scene::colour(std::uint8_t type, bool top) { return hash(type, top, 4, 5); }

void Scene::encode(unsigned slot, const Chunk& chunk) {
  const unsigned x = slot % 16, z = slot / 16 % 16, y = slot / 256;  // y includes the ring
  unsigned kind = kKindAbsent;
  if (!chunk.empty()) {
    kind = kind_of(chunk) == kKindSolid ? kKindMixed : kind_of(chunk);
    if (kind != 0) encode_materials(slot, chunk);
  }
  put_kind(kRegionNodes + 16 * ((y / 4 * 4 + z / 4) * 4 + x / 4), morton(x, y, z), kind);
  if (kind != kKindMixed) return;

  for (unsigned brick = 0; brick < 64; ++brick) {
    const auto types = std::span(chunk).subspan(brick * 64, 64);
    const unsigned brick_kind = kind_of(types);
    put_kind(kChunkNodes + 16 * slot, brick, brick_kind);
    for (unsigned cell = 0; cell < 64 && brick_kind == kKindMixed; ++cell) {
      put_kind(kBrickNodes + 16 * (slot * 64 + brick), cell, kind_of(types[cell]));
    }
  }
}

void Scene::encode_materials(unsigned slot, const Chunk& chunk) {
  std::vector<std::uint8_t> palette;
  std::array<int, 256> index_of{};  // plus one
  for (const std::uint8_t type : chunk) {
    if (type == kAir || index_of[type] != 0) continue;
    palette.push_back(type);
    index_of[type] = static_cast<int>(palette.size());
  }
  if (palette.size() == 1) return put(kChunkTable + 4 * slot, palette[0] << 16, 4);

  const bool direct = palette.size() > 16;
  const std::uint32_t address = next_material_;
  next_material_ += direct ? 2 * kCells : 32 + kCells / 2;
  put(kChunkTable + 4 * slot, kTarget + address + (direct ? 2 : 1), 4);
  const Chunk& types = direct ? chunk : palette;
  for (unsigned i = 0; i < types.size(); ++i) put(address + 2 * i, types[i], 2);
  for (unsigned i = 0; i < kCells && !direct; i += 2) {
    put(address + 32 + i / 2, ((index_of[chunk[i]] - 1) & 15) | (index_of[chunk[i + 1]] - 1) << 4,
        1);
  }
}

void Scene::put_kind(std::uint32_t node, unsigned child, unsigned kind) {
  std::uint8_t& byte = ram.at(node + child / 4);
  byte = (byte & ~(3 << child % 4 * 2)) | kind << child % 4 * 2;
}

void Scene::put(std::uint32_t address, std::uint32_t value, unsigned bytes) {
  for (unsigned i = 0; i < bytes; ++i) ram.at(address + i) = value >> 8 * i;
}

}  // namespace test
