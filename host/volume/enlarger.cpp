#include "host/volume/enlarger.hpp"

#include "engine/content/designs.hpp"

namespace volume {
namespace {

constexpr int kTexels = Design::kSide;

// Only built-in designs are passable, so those are repeated instead of being cut into pieces.
bool holds_a_copy(std::uint8_t design, Int3 offset, int scale) {
  using namespace engine::design;
  const int middle = scale / 2;
  switch (design) {
    case kDoor:
    case kVine: return offset.z == 0;
    case kSwingGate:
    case kOpenGate: return offset.z == middle;
    case kReeds: return offset.x == middle && offset.z == middle;
    case kWallTorch: return offset == Int3{middle, middle, 0};
    default: return offset == Int3{middle, 0, middle};
  }
}

}  // namespace

Cell Enlarger::cut(const Design& whole, Int3 offset) {
  // The coarsest grain that loses no texel, since finer edges would each need designs of their own.
  const int grain = scale_ >= kTexels ? kTexels : 2 * scale_ >= kTexels ? kTexels / 2 : 1;
  const auto middle = [grain](int texel) { return texel / grain * grain + grain / 2; };
  const auto source = [&](Int3 texel) {
    const auto [x, y, z] =
        offset * kTexels + Int3{middle(texel.x), middle(texel.y), middle(texel.z)};
    return Int3{x / scale_, y / scale_, z / scale_};
  };
  const auto block_at = [&](Int3 at) { return whole.cells[Design::index(at.x, at.y, at.z)]; };
  const Block first = block_at(source({}));
  bool uniform = true;
  (Box::of_cell(source({})) | Box::of_cell(source({kTexels - 1, kTexels - 1, kTexels - 1})))
      .for_each([&](Int3 at) { uniform = uniform && block_at(at) == first; });
  if (uniform) return {first};

  Design part;
  Box{{}, {kTexels, kTexels, kTexels}}.for_each([&](Int3 texel) {
    part.cells[Design::index(texel.x, texel.y, texel.z)] = block_at(source(texel));
  });
  const auto [known, is_new] = fitted_.try_emplace(part.cells, Cell{Design::kInherit});
  if (const auto fitted = is_new ? legend_.fit_design(part) : std::nullopt) {
    known->second = {kAir, {Design::kInherit, fitted->design, fitted->turn, true}};
  }
  return known->second;
}

std::vector<Cell> Enlarger::pieces_of(std::uint8_t design) {
  const Design whole = legend_.table().design(design);
  const Cell copy{kAir, {Design::kInherit, design, 0, true}};
  std::vector<Cell> pieces;
  Box{{}, {scale_, scale_, scale_}}.for_each([&](Int3 offset) {
    pieces.push_back(!engine::is_passable(design)           ? cut(whole, offset)
                     : holds_a_copy(design, offset, scale_) ? copy
                                                            : Cell{});
  });
  return pieces;
}

Cell Enlarger::piece(const Cell& cell, Int3 offset) {
  if (scale_ == 1 || !cell.custom.present) return cell;
  std::vector<Cell>& pieces = pieces_[cell.custom.design];
  if (pieces.empty()) pieces = pieces_of(cell.custom.design);
  const auto [x, y, z] = turned_within(cast<std::int64_t>(offset), {scale_, scale_, scale_},
                                       (4 - cell.custom.turn) % 4);
  Cell piece = pieces[(y * scale_ + z) * scale_ + x];
  if (piece.cube == Design::kInherit) return {cell.custom.block};
  if (piece.cube == kAir) piece.cube = cell.cube;
  if (piece.custom.present) {
    piece.custom.block = cell.custom.block;
    piece.custom.turn += cell.custom.turn;
  }
  return piece;
}

}  // namespace volume
