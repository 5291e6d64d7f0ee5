#include "engine/content/downsample.hpp"

#include <algorithm>
#include <array>

namespace engine {
namespace {

constexpr int index_of(int x, int y, int z) { return (y * 16 + z) * 16 + x; }

Block seen_from_afar(const FineChunk& fine, int cell, const BlockTable& types) {
  const auto custom = std::ranges::lower_bound(fine.customs, cell, {}, &Custom::cell);
  const bool shows = custom != fine.customs.end() && custom->cell == cell &&
                     types.is_bulky(types.shape_of(*custom));
  return type_of(shows ? shown_block(*custom) : fine.cubes[cell]);
}

// 2 x 2 cells on one level.
struct Layer {
  Block solid = kAir;  // the commonest
  Block water = kAir;
  int solids = 0;

  Layer(const FineChunk& fine, int first, const BlockTable& types) {
    const auto at = [&](int x, int z) {
      return seen_from_afar(fine, first + index_of(x, 0, z), types);
    };
    const std::array cells{at(0, 0), at(1, 0), at(0, 1), at(1, 1)};
    std::ptrdiff_t most = 0;
    for (const Block block : cells) {
      const Kind kind = types.kind_of(block);
      if (kind == Kind::kWater) water = block;
      if (kind != Kind::kSolid) continue;
      ++solids;
      if (const std::ptrdiff_t count = std::ranges::count(cells, block); count > most) {
        most = count;
        solid = block;
      }
    }
  }
};

}  // namespace

Block coarse_cell(const FineChunk& fine, Int3 at, const BlockTable& types) {
  const Layer upper(fine, index_of(2 * at.x, 2 * at.y + 1, 2 * at.z), types);
  if (upper.solids > 0) return upper.solid;
  const Layer lower(fine, index_of(2 * at.x, 2 * at.y, 2 * at.z), types);
  const bool lake_bed = lower.solids == 4 && upper.water != kAir;
  if (lower.solids > 0 && !lake_bed) return lower.solid;
  return upper.water != kAir ? upper.water : lower.water;
}

void downsample(const FineChunk& fine, Int3 fine_at, std::span<Block, 4096> coarse,
                const BlockTable& types) {
  const int corner = 8 * index_of(fine_at.x & 1, fine_at.y & 1, fine_at.z & 1);
  for (int y = 0; y < 8; ++y) {
    for (int z = 0; z < 8; ++z) {
      for (int x = 0; x < 8; ++x) {
        coarse[corner + index_of(x, y, z)] = coarse_cell(fine, {x, y, z}, types);
      }
    }
  }
}

}  // namespace engine
