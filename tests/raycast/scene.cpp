#include "tests/raycast/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <span>

namespace test {
namespace {

namespace r = regs::raycaster;

constexpr std::uint32_t kRamBytes = 32 << 20;
constexpr std::uint32_t kRegionNodes = 0x10'0010, kChunkNodes = 0x11'0020, kChunkTable = 0x14'0030,
                        kColourTable = 0x15'0040, kBrickNodes = 0x20'0050, kMaterials = 0xC1'0000,
                        kDesignCells = 0x150'0060, kBoxes = 0x17'0070, kCustoms = 0x170'0080,
                        kLightTable = 0x18'0090, kLightPages = 0x19'00A0, kNormalTable = 0x18'A090;
constexpr std::uint32_t kPageBytes = 8192, kInherit = 0x0FFF;
constexpr unsigned kRingPlaces = 16 * 8 * 16, kPlaces = 6 * kRingPlaces, kCells = 4096;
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

unsigned place_of(unsigned ring, const Int3& chunk) {
  return ((ring * 8 + (chunk[1] & 7)) * 16 + (chunk[2] & 15)) * 16 + (chunk[0] & 15);
}

// The last two rings fold their layers in half, and share the slots of one.
unsigned slot_at(unsigned place) {
  if (place < 4 * kRingPlaces) return place;
  return 4 * kRingPlaces + (place / kRingPlaces - 4) * kRingPlaces / 2 + place % (kRingPlaces / 2);
}

unsigned cell_number(const Int3& c) {
  return morton(c[0] >> 2, c[1] >> 2, c[2] >> 2) * 64 + morton(c[0], c[1], c[2]);
}

Int3 shifted(const Int3& v, unsigned bits) { return {v[0] >> bits, v[1] >> bits, v[2] >> bits}; }

unsigned kind_of(std::uint8_t type) {
  if (type == kAir) return 0;
  return is_clear(type) ? kKindWater : is_custom(type) ? kKindMixed : kKindSolid;
}

unsigned kind_of(std::span<const std::uint8_t> types) {
  const unsigned first = kind_of(types[0]);
  const bool same = std::ranges::all_of(types, [&](auto type) { return kind_of(type) == first; });
  return same ? first : kKindMixed;
}

// As a chunk's materials have it.
std::uint32_t block_of(std::uint8_t type) { return type == kBuiltStone ? 0x8000 | kStone : type; }

// A custom block's shape has a high number, to show that all of the bits count.
std::uint32_t variant_of(std::uint8_t type) { return type == kStairs ? 2047 : 1 + type; }

std::vector<std::uint8_t> sample(const World& world, unsigned ring, const Int3& chunk) {
  std::vector<std::uint8_t> types(kCells);
  for (int i = 0; i < static_cast<int>(kCells); ++i) {
    const Int3 cell{chunk[0] * 16 + i % 16, chunk[1] * 16 + i / 256, chunk[2] * 16 + i / 16 % 16};
    const std::uint8_t type = world({cell[0] << ring, cell[1] << ring, cell[2] << ring});
    // There is no room for every ring to have chunks of many types.
    types[cell_number(cell)] = ring >= 2 && type > kStone + 10 ? kStone + type % 8 : type;
  }
  return types;
}

}  // namespace

std::uint8_t cell_of_design(std::uint8_t custom, const Int3& texel) {
  const int x = texel[0] & 7, y = texel[1] & 7, z = texel[2] & 7;
  const bool middle = (x == 3 || x == 4) && (z == 3 || z == 4);
  if (custom == kStairs) return y < 4 || z < 4 ? kStairs : kAir;
  if (custom == kPost) return !middle ? +kAir : y < 5 ? kStone + 11 : +kGlass;
  return x == z && y < 6 ? kWeed : kWater;
}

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
    if (y == height + 1 && column % 23 == 0) return y < -22 ? +kWeed : kStairs + column / 23 % 2;
    if (y < -22) return kWater;
    if (column % 331 == 0 && y < height + 4) return y == height + 1 ? kBuiltStone : kGlass;
    if (column % 150 == 0 && y < height + 12) return kStone + 9;
    return here % 9000 == 0 ? kStone + 10 : kAir;
  };
}

Scene::Scene(const World& world, const Int3& centre, unsigned rings, unsigned holes_percent)
    : ram(kRamBytes, 0xA5), chunks_(kPlaces), next_material_(kMaterials) {
  for (unsigned ring = 0; ring < rings; ++ring) {
    const Int3 middle = shifted(centre, 4 + ring);
    for (int i = 0; i < 15 * 7 * 15; ++i) {
      const Int3 chunk{middle[0] + i % 15 - 7, middle[1] + i / 225 - 3,
                       middle[2] + i / 15 % 15 - 7};
      if (ring >= 4 && (chunk[1] < middle[1] - 2 || chunk[1] > middle[1] + 1)) continue;
      if (hash(i, ring, 2, 3) % 100 < holes_percent) continue;
      chunks_[place_of(ring, chunk)] = sample(world, ring, chunk);
    }
  }
  for (unsigned place = 0; place < kPlaces; ++place) encode(place, chunks_[place]);
  for (unsigned type = 0; type < 256; ++type) {
    put(kColourTable + 8 * type, colour(type, true) | colour(type, false) << 16, 4);
    put(kColourTable + 8 * type + 4, hash(type, 6, 7, 8) & ~(type % 8 == 0 ? 0 : 1U << 20), 4);
  }
  encode_designs();
  for (unsigned slot = 0; slot < 5 * kRingPlaces; ++slot) put(kLightTable + 4 * slot, 15U << 28, 4);
  for (unsigned slot = 0; slot < kRingPlaces; ++slot) put(kNormalTable + 4 * slot, 0, 4);

  registers[r::kMode] = r::kModeLastRing.put(rings - 1);
  registers[r::kTarget] = kTarget;
  registers[r::kLimits] =
      r::kLimitsView.put(std::min(100U << (rings - 1), 2000U)) | r::kLimitsHeadroom.mask;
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
  registers[r::kCustoms] = kTarget + kCustoms;
  registers[r::kDesignCells] = kTarget + kDesignCells;
  registers[r::kBoxes] = kTarget + kBoxes;
  registers[r::kLightTable] = kTarget + kLightTable;
  registers[r::kNormalTable] = kTarget + kNormalTable;
  registers[r::kAmbient] = 0x90A0B0;
  registers[r::kSunlight] = 0x504838;
  registers[r::kGlow] = 0xFFF0D0;
  registers[r::kLamplight] = 0x807060;
  registers[r::kShadow] = 60;
  registers[r::kMurk] = r::kMurkColour.put(0x1234) | r::kMurkDensity.put(9);
  registers[r::kSharpness] = 80;
  place_sun({3, 5, 2});
}

void Scene::look(const Real3& eye, double yaw, double pitch, sim::raycast::FrameSize size,
                 bool native, double zoom) {
  const double sy = std::sin(yaw * std::numbers::pi / 180),
               cy = std::cos(yaw * std::numbers::pi / 180);
  const double sp = std::sin(pitch * std::numbers::pi / 180),
               cp = std::cos(pitch * std::numbers::pi / 180);
  const Real3 forward{sy * cp, sp, -cy * cp}, right{cy, 0, sy}, down{sy * sp, -cp, -cy * sp};
  const double width = size.width / (native ? 1.0 : 2.0),
               height = size.height / (native ? 1.0 : 2.0);
  const double pixel_size = 2 / width / zoom;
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
  return !chunks_[place_of(ring, shifted(block, 4 + ring))].empty();
}

std::uint8_t Scene::type(unsigned ring, const Int3& block) const {
  return chunks_[place_of(ring, shifted(block, 4 + ring))].at(cell_number(shifted(block, ring)));
}

std::uint16_t Scene::colour(std::uint8_t type, bool top) { return hash(type, top, 4, 5); }

void Scene::paint(std::uint8_t type, std::uint16_t rgb565, std::uint32_t recipe) {
  put(kColourTable + 8 * type, rgb565 * 0x1'0001U, 4);
  put(kColourTable + 8 * type + 4, recipe, 4);
}

void Scene::place_sun(const Real3& towards) {
  const double length = std::hypot(towards[0], towards[1], towards[2]);
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto magnitude = static_cast<std::uint32_t>(std::abs(towards[axis]) / length * 0x3'FFFF);
    registers[r::kSunX + 4 * axis] = magnitude | r::kSunXNegative.put(towards[axis] < 0);
  }
}

void Scene::place_lamp(const Int3& block, unsigned reach) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    registers[r::kLampX + 4 * axis] = (block[axis] * 65536U + 32768) & r::kLampXPosition.mask;
  }
  registers[r::kLampFade] = 16320 / reach;
}

void Scene::light(const Int3& chunk, const std::function<Light(const Int3&)>& of, bool plain) {
  const auto of_cell = [&](const Int3& cell) {
    return of({16 * chunk[0] + cell[0], 16 * chunk[1] + cell[1], 16 * chunk[2] + cell[2]});
  };
  put(kLightTable + 4 * place_of(0, chunk), encode_light(of_cell, plain ? 1 : 2), 4);
}

// Slopes of one to four levels a cell, with creases, and a few cells that are far off them.
void Scene::add_random_light(unsigned seed) {
  std::array<std::uint32_t, 24> pages{};
  for (unsigned page = 0; page < pages.size(); ++page) {
    const auto of = [&](const Int3& cell) {
      const auto [x, y, z] = cell;
      Light levels;
      for (unsigned channel = 0; channel < levels.size(); ++channel) {
        const int dice = static_cast<int>(hash(page, channel, 9, seed) % 4096);
        const int along = x * (dice % 3) + zigzag(y + z, 6) + z * (dice / 4 % 4) + dice / 16;
        const std::uint32_t here = hash(x, y, 16 * channel + z, seed + page);
        levels[channel] = here % 8 == 0 ? here / 8 % 16 : zigzag(along, 30);
      }
      return levels;
    };
    pages[page] = encode_light(of, page % 2 * 2);
  }
  for (unsigned slot = 0; slot < 5 * kRingPlaces; ++slot) {
    const std::uint32_t dice = hash(slot, 10, 11, seed);
    const std::uint32_t page = dice % 3 == 0 ? dice & 2 : pages[dice / 4 % pages.size()];
    const std::uint32_t bounces = slot < 4 * kRingPlaces ? dice >> 8 & 4 : 0;
    put(kLightTable + 4 * slot, (page & 0x0FFF'FFFF) | bounces | (dice & 0xF000'0000), 4);
    if (slot < kRingPlaces) put(kNormalTable + 4 * slot, pages[dice % 23] ^ (dice >> 12 & 1), 4);
  }
  // The chunks' sheets of bounced light lead to 16 of bricks, and those to 48 of cells.
  constexpr unsigned kOfChunks = 384, kOfBricks = 4000, kOfCells = 4016, kEnd = 4064;
  const auto fill = [&](unsigned first, unsigned end, auto from_dice) {
    for (unsigned n = 64 * first; n < 64 * end; ++n)
      put(kLightTable + 2 * n, from_dice(hash(n, 12, 13, seed)), 2);
  };
  fill(kOfChunks, kOfChunks + 128, [](unsigned dice) { return kOfBricks + dice % 16; });
  fill(kOfBricks, kOfCells, [](unsigned dice) { return kOfCells + dice % 48; });
  fill(kOfCells, kEnd, [](unsigned dice) { return dice & dice >> 16; });
}

std::uint32_t Scene::encode_light(const std::function<Light(const Int3&)>& of,
                                  unsigned lamp_words) {
  const std::uint32_t page = kLightPages + light_bytes_;
  const unsigned bytes = lamp_words == 0 ? kCells / 2 : kCells * lamp_words;
  light_bytes_ += bytes;
  std::fill_n(&ram.at(page), bytes, 0);
  for (int n = 0; n < static_cast<int>(kCells); ++n) {
    const Light levels = of({n % 16, n / 256, n / 16 % 16});
    for (unsigned channel = 0; channel < std::max(2 * lamp_words, 1U); ++channel) {
      const unsigned word = lamp_words == 0 ? n / 8 : n / 4 * lamp_words + channel / 2;
      const unsigned column = lamp_words == 0 ? n % 8 : n % 4 + channel % 2 * 4;
      for (unsigned bit = 0; bit < 4; ++bit) {
        ram.at(page + 4 * word + bit) |= (levels[channel] >> bit & 1) << column;
      }
    }
  }
  return page | (lamp_words == 0 ? 1 : 3);
}

void Scene::add_random_boxes(unsigned seed, unsigned count, sim::raycast::FrameSize size) {
  std::mt19937 random(seed);
  const auto range = [&](unsigned pixels) {
    const unsigned first = random() % pixels;
    return first | (first + random() % 24) << 16;
  };
  for (std::uint32_t at = kBoxes; at < kBoxes + 64 * count; at += 64) {
    put(at, range(size.width) | (random() % 2 * random() & 0xF000'0000), 4);
    put(at + 4, range(size.height), 4);
    put(at + 8, random() & 0xFFFF'1FFF, 4);
    put(at + 12, random(), 4);
    for (std::uint32_t slab = at + 16; slab < at + 64; slab += 16) {
      const std::uint32_t far = random() % 0x3000;
      put(slab, random() % (6 << 20) - (1 << 20), 4);
      put(slab + 4, random(), 4);
      put(slab + 8,
          (far + random() % 0x1'8000) | (random() % 4 == 0 ? 0 : 1U << 31) |
              (random() & 0x7FFC'0000),
          4);
      put(slab + 12, far | random() << 18, 4);
    }
  }
  registers[r::kBoxCount] = count;
}

void Scene::encode_designs() {
  for (const std::uint8_t custom : {kStairs, kPost, kWeed}) {
    for (int i = 0; i < 512; ++i) {
      const int x = i % 8, y = i / 64, z = i / 8 % 8;
      const unsigned node = y / 4 * 4 + z / 4 * 2 + x / 4, variant = variant_of(custom);
      const std::uint8_t type = cell_of_design(custom, {x, y, z});
      put_kind(kCustoms + 128 * variant + 16 * node, morton(x, y, z),
               type == custom ? kKindSolid : kind_of(type));
      put(kDesignCells + 1024 * variant + 2 * (64 * node + morton(x, y, z)),
          type == custom ? kInherit : type, 2);
    }
  }
}

void Scene::encode_customs(unsigned slot, const Chunk& chunk) {
  if (slot >= kRingPlaces || std::ranges::none_of(chunk, is_custom)) return;
  put(kCustoms + 32 * kPageBytes + 2 * slot, next_page_, 2);
  for (unsigned cell = 0; cell < kCells; ++cell) {
    if (!is_custom(chunk[cell])) continue;
    put(kCustoms + next_page_ * kPageBytes + 2 * cell, variant_of(chunk[cell]), 2);
  }
  ++next_page_;
}

void Scene::encode(unsigned place, const Chunk& chunk) {
  const unsigned x = place % 16, z = place / 16 % 16, y = place / 256;  // y includes the ring
  const unsigned slot = slot_at(place);
  unsigned kind = kKindAbsent;
  if (!chunk.empty()) {
    kind = kind_of(chunk) == kKindSolid ? kKindMixed : kind_of(chunk);
    if (kind != 0) encode_materials(slot, chunk);
    encode_customs(slot, chunk);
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
  if (palette.size() == 1) return put(kChunkTable + 4 * slot, block_of(palette[0]) << 16, 4);

  const bool direct = palette.size() > 16;
  const std::uint32_t address = next_material_;
  if (direct && slot % 2 == 0 && index_of[kBuiltStone] == 0) {
    std::ranges::copy(chunk, &ram.at(address));
    next_material_ += kCells;
    return put(kChunkTable + 4 * slot, kTarget + address + 3, 4);
  }
  next_material_ += direct ? 2 * kCells : 32 + kCells / 2;
  put(kChunkTable + 4 * slot, kTarget + address + (direct ? 2 : 1), 4);
  const Chunk& types = direct ? chunk : palette;
  for (unsigned i = 0; i < types.size(); ++i) put(address + 2 * i, block_of(types[i]), 2);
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
