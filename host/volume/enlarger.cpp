#include "host/volume/enlarger.hpp"

#include "engine/content/machines.hpp"

namespace volume {
namespace {

constexpr int kTexels = Design::kSide;

// A piece of one would be neither passable nor a machine, so these are repeated instead.
bool stays_whole(std::uint8_t design) {
  return engine::is_passable(design) || engine::is_built_in_machine(design);
}

bool holds_a_copy(const engine::Custom& custom, Int3 offset, int scale) {
  using namespace engine::design;
  const int middle = scale / 2, last = scale - 1;
  switch (custom.design) {
    case kDoor:
    case kCurtain:
    case kVine: return offset.z == 0;
    case kGate:
    case kSwingGate:
    case kOpenGate: return offset.z == middle;
    case kTrapdoor: return offset.y == ((custom.block & engine::kFlipped) != 0 ? last : 0);
    case kPressurePlate:
    case kWire: return offset.y == 0;
    case kRisingWire:
    case kSignalLamp:
    case kPiston: return true;
    case kReeds: return offset.x == middle && offset.z == middle;
    case kLever:
    case kButton:
      if (const int up = engine::front_of(custom).y; up != 0) {
        return offset == Int3{middle, up > 0 ? 0 : last, middle};
      }
      [[fallthrough]];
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

// A door becomes a double one, with a hinge at each side.
Cell Enlarger::copy_at(Cell cell, Int3 unturned) const {
  CustomCell& custom = cell.custom;
  if (!holds_a_copy({0, custom.design, 0, custom.block}, unturned, scale_)) return {cell.cube};
  if (custom.design == engine::design::kDoor) {
    custom.block &= ~engine::kFlipped;
    if (unturned.x < scale_ / 2) custom.block |= engine::kFlipped;
  }
  return cell;
}

std::vector<Cell> Enlarger::pieces_of(const CustomCell& custom) {
  const Design whole = legend_.table().look_of(custom.in_chunk());
  std::vector<Cell> pieces;
  Box{{}, {scale_, scale_, scale_}}.for_each(
      [&](Int3 offset) { pieces.push_back(cut(whole, offset)); });
  return pieces;
}

Cell Enlarger::piece(const Cell& cell, Int3 offset) {
  if (scale_ == 1 || !cell.custom.present) return cell;
  const Int3 unturned = cast<int>(turned_within(
      cast<std::int64_t>(offset), {scale_, scale_, scale_}, (4 - cell.custom.turn) % 4));
  if (stays_whole(cell.custom.design)) return copy_at(cell, unturned);
  std::vector<Cell>& pieces =
      pieces_[{cell.custom.design, engine::state_of(cell.custom.block), cell.custom.coat}];
  if (pieces.empty()) pieces = pieces_of(cell.custom);
  Cell piece = pieces[(unturned.y * scale_ + unturned.z) * scale_ + unturned.x];
  const Block block = cell.custom.block & ~engine::kState;
  if (piece.cube == Design::kInherit) return {block};
  if (piece.cube == kAir) piece.cube = cell.cube;
  if (piece.custom.present) {
    piece.custom.block = block;
    piece.custom.turn += cell.custom.turn;
  }
  return piece;
}

}  // namespace volume
