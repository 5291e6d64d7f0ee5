#include "engine/terrain/caves.hpp"

#include <algorithm>

#include "engine/terrain/landscape.hpp"

namespace engine {
namespace {

constexpr int kOctantBits = 3;
constexpr int kOctantSide = 1 << kOctantBits;
constexpr int kStrideX = 3, kStrideZ = 9;

constexpr int kFloor = Caves::kHeights.first, kCeiling = Caves::kHeights.end;

Fractal3 field_of(const Terrain& terrain, std::uint32_t use) {
  const unsigned size = terrain.cave_scale;
  return {derive_seed(terrain.seed, use), size, size * 19 / 30, terrain.cave_octaves};
}

// Tunnels widen into halls below the lakes, and close up at the floor and the ceiling.
int bore_at(int y) {
  constexpr int kTunnel = kNoiseOne / 10, kTaper = kNoiseOne / 100;
  const int widened = kTunnel + std::clamp(kSeaLevel + 8 - y, 0, 40) * (kNoiseOne / 400);
  return std::max(std::min({widened, (y - kFloor) * kTaper, (kCeiling - y) * kTaper}), 0);
}

int blend(int from, int to, int eighths) { return from + ((to - from) * eighths >> kOctantBits); }

}  // namespace

Caves::Caves(const Terrain& terrain)
    : noise_a_(field_of(terrain, 32)),
      noise_b_(field_of(terrain, 33)),
      width_(terrain.mode == TerrainMode::kBoth ? terrain.cave_width : 0) {}

bool Caves::reach(const ChunkAddress& address) const {
  const int shift = kChunkBits + address.ring;
  return width_ > 0 && address.at.y >= kFloor >> shift && address.at.y <= (kCeiling - 1) >> shift;
}

[[gnu::section(".text.caves")]] void Caves::start(const ChunkAddress& address) {
  const auto block = [&](int chunk, int cell) {
    return (chunk * kChunkSide + cell) << address.ring;
  };
  Fields* fields = lattice_.data();
  for (int z = 0; z <= kChunkSide; z += kOctantSide) {
    for (int x = 0; x <= kChunkSide; x += kOctantSide) {
      for (int y = 0; y <= kChunkSide; y += kOctantSide) {
        const Int3 at{block(address.at.x, x), block(address.at.y, y), block(address.at.z, z)};
        *fields++ = {noise_a_.at(at.x, at.y, at.z), noise_b_.at(at.x, at.y, at.z)};
      }
    }
  }
  for (int y = 0; y < kChunkSide; ++y) bore_[y] = bore_at(block(address.at.y, y)) * width_ / 100;
  if (any_) hollow_ = {};
  any_ = false;
}

[[gnu::section(".text.caves")]] void Caves::carve(int octant) {
  const Int3 half{octant >> 1 & 1, octant & 1, octant >> 2};
  const Fields* corners = &lattice_[half.y + half.x * kStrideX + half.z * kStrideZ];
  const int* bores = &bore_[half.y * kOctantSide];
  const int widest = *std::max_element(bores, bores + kOctantSide);

  // Between samples a field stays within their range, so most octants need no closer look.
  for (const auto field : {&Fields::a, &Fields::b}) {
    int least = INT_MAX, greatest = INT_MIN;
    for (const int corner : {0, kStrideX, kStrideZ, kStrideX + kStrideZ}) {
      least = std::min({least, corners[corner].*field, corners[corner + 1].*field});
      greatest = std::max({greatest, corners[corner].*field, corners[corner + 1].*field});
    }
    if (least >= widest || greatest <= -widest) return;
  }

  std::array<int, kOctantSide> squared_bores;
  for (int y = 0; y < kOctantSide; ++y) squared_bores[y] = bores[y] * bores[y];
  const auto between = [](const Fields& from, const Fields& to, int eighths) {
    return Fields{blend(from.a, to.a, eighths), blend(from.b, to.b, eighths)};
  };
  const auto clear_of_zero = [widest](int from, int to) {
    return std::min(from, to) >= widest || std::max(from, to) <= -widest;
  };
  for (int z = 0; z < kOctantSide; ++z) {
    const auto edge = [&](int corner) {
      return between(corners[corner], corners[corner + kStrideZ], z);
    };
    const Fields west_low = edge(0), west_high = edge(1);
    const Fields east_low = edge(kStrideX), east_high = edge(kStrideX + 1);
    std::uint16_t* row = &hollow_[(half.z * kOctantSide + z) * kChunkSide + half.x * kOctantSide];
    for (int x = 0; x < kOctantSide; ++x) {
      const Fields low = between(west_low, east_low, x), high = between(west_high, east_high, x);
      if (clear_of_zero(low.a, high.a) || clear_of_zero(low.b, high.b)) continue;
      unsigned hollow = 0;
      Fields eighths{low.a << kOctantBits, low.b << kOctantBits};
#pragma GCC unroll 8
      for (int y = 0; y < kOctantSide; ++y) {
        const int a = eighths.a >> kOctantBits, b = eighths.b >> kOctantBits;
        hollow |= (a * a + b * b < squared_bores[y] ? 1U : 0U) << y;
        eighths = {eighths.a + high.a - low.a, eighths.b + high.b - low.b};
      }
      row[x] |= hollow << half.y * kOctantSide;
      any_ = any_ || hollow != 0;
    }
  }
}

}  // namespace engine
