#include "engine/physics/grid.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kLastTexel = Design::kSide - 1;

const Custom* find_custom(const OpenChunk& chunk, int index) {
  const std::span<const Custom> customs = chunk.data->customs();
  const auto found = std::ranges::lower_bound(customs, index, {}, &Custom::cell);
  return found != customs.end() && found->cell == index ? &*found : nullptr;
}

// The texel of a cell that holds the point, or is nearest to it.
Int3 texel_nearest(const Int3& point, const Int3& cell) {
  const auto texel = [](int at) { return std::clamp(at / kTexel, 0, kLastTexel); };
  const Int3 within = point - cell * kUnit;
  return {texel(within.x), texel(within.y), texel(within.z)};
}

}  // namespace

[[gnu::noinline]] const OpenChunk& Grid::wait_for(Int3 chunk) {
  const OpenChunk* open = nullptr;
  while ((open = world_.ask_for({0, chunk})) == nullptr) waiter_.wait();
  return *(hint_for(chunk) = open);
}

void Grid::expect(const Int3& cell) {
  const Int3 chunk = cell >> kChunkBits;
  if (is_chunk(*hint_for(chunk), chunk)) return;
  if (const OpenChunk* const open = world_.ask_for({0, chunk})) hint_for(chunk) = open;
}

Contents Grid::at(const Int3& cell) {
  const OpenChunk& chunk = chunk_holding(cell);
  Contents contents{chunk.data->cells[index_of(cell)]};
  if (const Custom* const custom = find_custom(chunk, index_of(cell))) {
    contents.custom.emplace(*custom).cell = 0;
  }
  return contents;
}

Block Grid::matter(const Int3& cell) {
  const OpenChunk& chunk = chunk_holding(cell);
  const Block block = chunk.data->cells[index_of(cell)];
  if (is_solid(block)) return block;
  const Custom* const custom = find_custom(chunk, index_of(cell));
  return custom != nullptr ? custom->block : kAir;
}

bool Grid::put(const Int3& cell, const Contents& contents) {
  EditResult result{};
  while ((result = world_.set(cell, contents)) == EditResult::kNotYet) waiter_.wait();
  if (result != EditResult::kDone) return false;
  history_.add_cell(cell);
  history_.add(contents);
  return true;
}

bool Grid::is_deserted(const Int3& cell) {
  if (world_.terrain().mode != TerrainMode::kNone) return false;
  for (int n = 0; n < 27; ++n) {
    const Int3 corner =
        (cell & -kChunkSide) + Int3{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1} * kChunkSide;
    const ChunkData& chunk = *chunk_holding(corner).data;
    const auto is_near = [&](int index) {
      const Int3 within = Int3{index, index / kChunkArea, index / kChunkSide} & (kChunkSide - 1);
      return are_within(corner + within, cell, kChunkSide);
    };
    if (std::ranges::any_of(chunk.customs(), is_near, &Custom::cell)) return false;
    for (int index = 0; index < ChunkData::kCells; ++index) {
      if (chunk.cells[index] != kAir && is_near(index)) return false;
    }
  }
  return true;
}

bool Grid::is_over_void(const Int3& cell) {
  constexpr int kDepth = 1000;
  if (world_.terrain().covers(cell.x, cell.z)) return false;
  const ChunkAddress lowest = ChunkAddress::holding(cell - kUp * kDepth, 0);
  std::optional<std::uint64_t> touched;
  while (!(touched = world_.touched_above(lowest))) waiter_.wait();
  for (Int3 at = cell; at.y >= cell.y - kDepth; --at.y) {
    if ((*touched >> ((at.y >> kChunkBits) - lowest.at.y) & 1) == 0) continue;
    if (cube(at) != kAir || matter(at) != kAir) return false;
  }
  return true;
}

const Grid::Shape& Grid::shape_of(std::uint8_t design) {
  Shape& shape = shapes_[design];
  if (shape_known_[design]) return shape;
  shape_known_[design] = true;
  shape = {};
  if (is_passable(design)) return shape;
  const Design cells = types_.design(design);
  for (unsigned i = 0; i < cells.cells.size(); ++i) {
    if (is_solid(cells.cells[i])) shape[i / 64] |= std::uint64_t{1} << i % 64;
  }
  return shape;
}

// The texels are turned back, as in turned_cell(), instead of the shape forwards.
[[gnu::noinline]] bool Grid::has_texel(const Custom& custom, Int3 first, Int3 last) {
  for (int turn = 0; turn < custom.turn; ++turn) {
    const int first_x = first.x, last_x = last.x;
    first = {first.z, first.y, kLastTexel - last_x};
    last = {last.z, last.y, kLastTexel - first_x};
  }
  const std::uint64_t row = (2U << last.x) - (1U << first.x);
  std::uint64_t layer = 0;
  for (int z = first.z; z <= last.z; ++z) layer |= row << z * Design::kSide;
  const Shape& shape = shape_of(custom.design);
  return std::any_of(&shape[first.y], &shape[last.y] + 1,
                     [layer](std::uint64_t texels) { return (texels & layer) != 0; });
}

Grid::Obstacle Grid::obstacle_at(const Position& point) {
  const Int3 cell = point.cell();
  const OpenChunk& chunk = chunk_holding(cell);
  const int index = index_of(cell);
  if (is_solid(chunk.data->cells[index])) return Obstacle::kCube;
  const Custom* const custom = chunk.has_shapes ? find_custom(chunk, index) : nullptr;
  if (custom == nullptr) return Obstacle::kNone;
  const Int3 texel = (point.local & (kUnit - 1)) / kTexel;
  return has_texel(*custom, texel, texel) ? Obstacle::kCustom : Obstacle::kNone;
}

bool Vicinity::look_beyond(int x, int y, int z) {
  const Int3 cell = corner_ + (Int3{x, y, z} >> kPositionFractionBits), at = cell >> kChunkBits;
  const OpenChunk& chunk = *grid_.hint_for(at);
  if (Grid::is_chunk(chunk, at) && !chunk.has_shapes) [[likely]] {
    const Block block = chunk.data->cells[Grid::index_of(cell)];
    if (block < kNaturalTypes) [[likely]]
      return kind_of(block) != Kind::kSolid;
  }
  return look_closely(x, y, z);
}

[[gnu::noinline]] bool Vicinity::look_closely(int x, int y, int z) {
  const bool clear = grid_.obstacle_at({corner_, {x, y, z}}) == Grid::Obstacle::kNone;
  find_chunk();
  return clear;
}

bool Grid::obstructs(const Int3& corner, const Bounds& bounds) {
  const Int3 highest = bounds.high - Int3{1, 1, 1};
  const Int3 first = bounds.low >> kPositionFractionBits, last = highest >> kPositionFractionBits;
  for (Int3 at = first; at.y <= last.y; ++at.y) {
    for (at.z = first.z; at.z <= last.z; ++at.z) {
      for (at.x = first.x; at.x <= last.x; ++at.x) {
        const OpenChunk& chunk = chunk_holding(corner + at);
        const int index = index_of(corner + at);
        if (is_solid(chunk.data->cells[index])) return true;
        const Custom* const custom = chunk.has_shapes ? find_custom(chunk, index) : nullptr;
        if (custom != nullptr &&
            has_texel(*custom, texel_nearest(bounds.low, at), texel_nearest(highest, at))) {
          return true;
        }
      }
    }
  }
  return false;
}

}  // namespace engine
