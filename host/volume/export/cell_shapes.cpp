#include "host/volume/export/cell_shapes.hpp"

#include "engine/content/fluids.hpp"

namespace volume {
namespace {

constexpr Box kWholeCell{{}, {kTexelsInBlock, kTexelsInBlock, kTexelsInBlock}};

}  // namespace

Design turned_shape(const CustomCell& custom, const engine::BlockTable& types) {
  const Design unturned = types.look_of(custom.in_chunk());
  Design turned;
  kWholeCell.for_each([&](Int3 at) {
    turned.cells[Design::index(at.x, at.y, at.z)] =
        engine::turned_cell(unturned, custom.turn, at.x, at.y, at.z);
  });
  return turned;
}

Design CellShapes::texels_of(const Cell& cell) const {
  Design shape = cell.custom.present ? turned_shape(cell.custom, types_) : Design{};
  kWholeCell.for_each([&](Int3 at) {
    Block& block = shape.cells[Design::index(at.x, at.y, at.z)];
    if (block == Design::kInherit) block = engine::shown_block(cell.custom.in_chunk());
    if (block == kAir && at.y < engine::depth_of(cell.cube)) block = cell.cube;
    block = engine::type_of(block);
  });
  return shape;
}

CellShapes::Number CellShapes::number_of(const Cell& cell) {
  if (!cell.custom.present && engine::depth_of(cell.cube) == kTexelsInBlock) {
    return engine::type_of(cell.cube);
  }
  const auto [known, is_new] = numbers_.try_emplace(cell, engine::kMostBlockTypes + shapes_.size());
  if (is_new) shapes_.push_back(texels_of(cell));
  return known->second;
}

}  // namespace volume
