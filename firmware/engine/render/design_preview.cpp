#include "engine/render/design_preview.hpp"

#include <algorithm>

namespace engine {
namespace {

constexpr int kMargin = (kChunkSide - Design::kSide) / 2;
// In blocks.
constexpr int kDistance = 19, kAside = 6;

}  // namespace

[[gnu::cold]] DesignPreview::DesignPreview(Arena& arena)
    : arena_(arena),
      regions_(arena.take<Node>(kRegions)),
      chunk_(arena.take<Node>(1)),
      bricks_(arena.take<Node>(kChildren)),
      descriptor_(arena.take<std::uint32_t>(1)),
      materials_(arena.take<Block>(ChunkData::kCells)) {
  std::ranges::fill(regions_, Node{});
  std::ranges::fill(bricks_, Node{});
  set_child(regions_[0], 0, kMixed);
  chunk_[0] = uniform_node(kMixed);
  descriptor_[0] = arena_.address_of(materials_.data()) | static_cast<std::uint32_t>(Form::kDirect);

  constexpr int kFirst = kMargin - 1, kLast = kMargin + Design::kSide;
  for (int i = kFirst; i <= kLast; ++i) {
    set({kFirst, kFirst, i}, blocks::kCoal, Kind::kSolid);
    set({kLast, kFirst, i}, blocks::kCoal, Kind::kSolid);
    set({i, kFirst, kLast}, blocks::kCoal, Kind::kSolid);
    set({i, kFirst, kFirst}, blocks::kBlue, Kind::kSolid);
  }
}

void DesignPreview::set(const Int3& cell, Block block, Kind kind) {
  const unsigned number = cell_number(cell);
  set_child(bricks_[number / kChildren], number % kChildren, static_cast<unsigned>(kind));
  materials_[number] = block;
}

void DesignPreview::show(const Design& design, const BlockTable& types, Substance draft) {
  for (int i = 0; i < std::ssize(design.cells); ++i) {
    const Block block = design.cells[i];
    const bool clear = block == kDraftType && draft != Substance::kSolid;
    set({kMargin + i % 8, kMargin + i / 64, kMargin + i / 8 % 8}, block,
        clear ? Kind::kWater : types.optical_kind(block));
  }
}

[[gnu::cold]] Camera DesignPreview::camera(Angle yaw, Angle pitch) {
  Camera camera{{}, yaw, pitch};
  const Basis basis = camera.basis();
  const auto place = [&](int Int3::* axis) {
    const std::int64_t back =
        std::int64_t{basis.forward.*axis} * kDistance + std::int64_t{basis.right.*axis} * kAside;
    return kChunkSide / 2 * kOneBlock - (back >> (30 - kPositionFractionBits));
  };
  camera.position = {place(&Int3::x), place(&Int3::y), place(&Int3::z)};
  return camera;
}

Window::Tables DesignPreview::tables(Window::Tables world) const {
  world.region_nodes = arena_.address_of(regions_.data());
  world.chunk_nodes = arena_.address_of(chunk_.data());
  world.brick_nodes = arena_.address_of(bricks_.data());
  world.chunk_table = arena_.address_of(descriptor_.data());
  return world;
}

}  // namespace engine
