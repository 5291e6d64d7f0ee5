#include <algorithm>
#include <cstdlib>
#include <span>

#include "voxel/stage.hpp"

namespace voxel {
namespace {

// The colours are spare block types, from the far end.
constexpr Block kFirstColour = engine::kDistantGrass.first - kMostColours;
static_assert(kFirstColour >= engine::kBuiltInTypes);

constinit std::array<std::uint32_t, kMostColours> colours{};
constinit int colour_count = 0;

int difference(std::uint32_t one, std::uint32_t other) {
  int sum = 0;
  for (const int shift : {0, 8, 16}) {
    sum += std::abs(static_cast<int>(one >> shift & 255) - static_cast<int>(other >> shift & 255));
  }
  return sum;
}

}  // namespace

void set_block(Cell cell, Block block) { Stage::get().set(cell, block); }

Block block_at(Cell cell) { return Stage::get().at(cell); }

void fill(Cell corner, Cell opposite, Block block) {
  Cell low, high;
  for (const auto axis : {&Cell::x, &Cell::y, &Cell::z}) {
    low.*axis = std::max(std::min(corner.*axis, opposite.*axis), kLowest.*axis);
    high.*axis = std::min(std::max(corner.*axis, opposite.*axis), kHighest.*axis);
  }
  Stage& stage = Stage::get();
  for (int y = low.y; y <= high.y; ++y) {
    for (int z = low.z; z <= high.z; ++z) {
      for (int x = low.x; x <= high.x; ++x) stage.set({x, y, z}, block);
    }
  }
}

Block coloured(std::uint32_t rgb) {
  const auto distance = [rgb](std::uint32_t other) { return difference(rgb, other); };
  const auto made = std::span(colours).first(colour_count);
  const auto nearest = std::ranges::min_element(made, {}, distance);
  if (colour_count == kMostColours || (nearest != made.end() && distance(*nearest) == 0)) {
    return kFirstColour + (nearest - made.begin());
  }
  const Block block = kFirstColour + colour_count;
  colours[colour_count++] = rgb;
  engine::BlockType type = engine::built_in_type(block);
  type.top = type.side = rgb;
  Stage::get().window().recolour(block, type);
  return block;
}

}  // namespace voxel
