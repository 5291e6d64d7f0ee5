#include "engine/physics/grid.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kLastTexel = Design::kSide - 1;

// The texel of a cell that holds the point, or is nearest to it.
Int3 texel_nearest(const Int3& point, const Int3& cell) {
  const auto texel = [](int at) { return std::clamp(at / kTexel, 0, kLastTexel); };
  const Int3 within = point - cell * kUnit;
  return {texel(within.x), texel(within.y), texel(within.z)};
}

}  // namespace

// What a stalled grid shows is whatever one of the chunks holds.
[[gnu::noinline]] const OpenChunk& Grid::look_for_chunk(int x, int y, int z) {
  const OpenChunk* const chunk = world_.ask_for({0, Int3{x, y, z} >> kChunkBits});
  if (chunk != nullptr) return *chunk;
  stalled_ = true;
  return world_.open_chunks().front();
}

[[gnu::noinline]] Grid::Cubes Grid::cubes_round(const Int3& cell) {
  const Block* const own = &chunk_of(cell).cells[index_in_chunk(cell)];
  const auto [x, y, z] = cell & (kChunkSide - 1);
  const auto beyond = [&](unsigned face)
                          __attribute__((noinline)) { return cube(cell + kFaces[face]); };
  constexpr int kLast = kChunkSide - 1;
  return {y != 0 ? own[-kChunkArea] : beyond(0), y != kLast ? own[kChunkArea] : beyond(1),
          x != 0 ? own[-1] : beyond(2),          x != kLast ? own[1] : beyond(3),
          z != 0 ? own[-kChunkSide] : beyond(4), z != kLast ? own[kChunkSide] : beyond(5)};
}

Grid::Cubes Grid::matter_round(const Int3& cell) {
  Cubes round = cubes_round(cell);
  const bool is_inside =
      is_within((cell & (kChunkSide - 1)) * 2 - Int3{15, 15, 15}, kChunkSide - 3);
  const bool has_only_cubes = is_inside && chunk_of(cell).custom_count == 0;
  for (unsigned face = 0; face < round.size(); ++face) {
    if (round[face] != kAir && is_solid(round[face])) continue;
    round[face] = has_only_cubes ? kAir : matter(cell + kFaces[face]);
  }
  return round;
}

[[gnu::hot]] Block Grid::matter(const Int3& cell) {
  const OpenChunk& chunk = chunk_holding(cell);
  const Block block = chunk.data->cells[index_in_chunk(cell)];
  if (is_solid(block)) return block;
  const Custom* const custom = find_custom(*chunk.data, index_in_chunk(cell));
  return custom != nullptr ? custom->block : kAir;
}

[[gnu::hot]] bool Grid::apply(const BlockChange& change, Author author, Contents& before) {
  if (stalled_ || !is_done(world_.apply(change, author, before))) return false;
  add_to_history(change);
  return true;
}

bool Grid::apply(const Changes& changes, Author author) {
  if (stalled_ || !is_done(world_.apply(changes, author))) return false;
  for (const BlockChange& change : changes.blocks) add_to_history(change);
  for (const auto& [cell, plane, value] : changes.values) {
    if (!world_.planes().is_saved(static_cast<unsigned>(plane))) continue;
    history_.add_cell(cell);
    history_.add(plane, value);
  }
  return true;
}

bool Grid::has_block_near(const Int3& in_chunk, const Int3& cell) {
  const ChunkData& chunk = *chunk_holding(in_chunk).data;
  if (stalled_) return false;
  const auto is_near = [&](unsigned index) {
    return are_within((in_chunk & -kChunkSide) + cell_at_index(index), cell, kChunkSide);
  };
  for (unsigned index = 0; index < ChunkData::kCells; ++index) {
    if (chunk.cells[index] != kAir && is_near(index)) return true;
  }
  return std::ranges::any_of(chunk.customs(), is_near, &Custom::cell);
}

const Grid::Shape& Grid::shape_of(unsigned number) {
  Shape& shape = shapes_[number];
  if (shape_known_[number]) return shape;
  shape_known_[number] = true;
  shape = {};
  if (is_passable(number)) return shape;
  const Design cells = types_.design(number);
  for (unsigned i = 0; i < cells.cells.size(); ++i) {
    if (types_.kind_of(cells.cells[i]) == Kind::kSolid) shape[i / 64] |= std::uint64_t{1} << i % 64;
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
  const Shape& shape = shape_of(types_.shape_of(custom));
  return std::any_of(&shape[first.y], &shape[last.y] + 1,
                     [layer](std::uint64_t texels) { return (texels & layer) != 0; });
}

[[gnu::noinline, gnu::section(".text.bodies")]] Grid::Obstacle Grid::obstacle_at(
    const Position& point) {
  const Int3 cell = point.cell();
  const OpenChunk& chunk = chunk_holding(cell);
  const unsigned index = index_in_chunk(cell);
  if (is_solid(chunk.data->cells[index])) return Obstacle::kCube;
  const Custom* const custom = chunk.has_shapes ? find_custom(*chunk.data, index) : nullptr;
  if (custom == nullptr) return Obstacle::kNone;
  const Int3 texel = (point.local & (kUnit - 1)) / kTexel;
  return has_texel(*custom, texel, texel) ? Obstacle::kCustom : Obstacle::kNone;
}

[[gnu::section(".text.bodies")]] bool Vicinity::look_beyond(int x, int y, int z) {
  const Int3 cell = corner_ + (Int3{x, y, z} >> kPositionFractionBits), at = cell >> kChunkBits;
  const OpenChunk* const chunk = grid_.world_.ask_if_at_hand(at);
  if (chunk != nullptr && !chunk->has_shapes) [[likely]] {
    const Block block = chunk->data->cells[index_in_chunk(cell)];
    if (block < kNaturalTypes) [[likely]]
      return kind_of(block) != Kind::kSolid;
  }
  return look_closely(x, y, z);
}

[[gnu::noinline, gnu::section(".text.bodies")]] bool Vicinity::look_closely(int x, int y, int z) {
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
        const unsigned index = index_in_chunk(corner + at);
        if (stalled_ || is_solid(chunk.data->cells[index])) return true;
        const Custom* const custom = chunk.has_shapes ? find_custom(*chunk.data, index) : nullptr;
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
