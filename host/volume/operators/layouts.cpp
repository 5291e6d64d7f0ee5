// Layouts that suit one use each: a dense array, a collision mask and what the raycaster reads.
#include "engine/content/packer.hpp"
#include "engine/render/encoder.hpp"
#include "host/volume/registry.hpp"

namespace volume {
namespace {

Volume to_dense(const Volume& chunks) {
  Volume dense(chunks.job());
  dense.box = chunks.bounds();
  if (dense.box.cells() > limit::kCells) refuse("its box has more than {} cells", limit::kCells);
  const Long3 size = dense.box.size();
  dense.whole = chunks.job().allocator().take(size.x * size.y * size.z * sizeof(Block));
  const std::span<Block> cells = view<Block>(dense.whole);
  chunks.for_each_solid([&](Int3 at, const Cell& cell) {
    const auto [x, y, z] = at - dense.box.low;
    cells[(y * size.z + z) * size.x + x] = cell.block();
  });
  return dense;
}

Volume from_dense(const Volume& dense) {
  const std::span<const Block> cells = view<Block>(dense.whole);
  if (dense.box.cells() != static_cast<double>(cells.size())) {
    refuse("a dense volume needs one block for each cell of its box");
  }
  Volume chunks(dense.job());
  const Block* next = cells.data();
  dense.box.for_each([&](Int3 at) { chunks.set(at, *next++); });
  return chunks;
}

// A body passes through water, and through custom blocks that are mostly air.
Volume to_mask(const Volume& chunks) {
  const engine::BlockTable types = chunks.job().legend.table();
  Volume mask(chunks.job());
  for (const auto& [key, region] : chunks.regions()) {
    Buffer bits = chunks.job().allocator().take(kCells / 8);
    bool any = false;
    for (int index = 0; index < kCells; ++index) {
      const auto [cube, custom] = region.cell(index);
      const bool blocks = custom.present ? types.is_bulky(custom.design)
                                         : types.kind_of(cube) == engine::Kind::kSolid;
      bits[index / 8] |= blocks << index % 8;
      any = any || blocks;
    }
    if (any) mask.region(key).put_layer(kMaterial, std::move(bits));
  }
  return mask;
}

// A chunk's own node, a node for each of its bricks, and then its materials: docs/design/window.md.
Buffer encode(const engine::Chunk& chunk, Allocator& allocator) {
  // A chunk of one type has only a descriptor on the device, and here the smallest palette.
  const engine::Form form =
      std::max(engine::form_for(chunk, chunk.palette()), engine::Form::kPalette);
  constexpr std::size_t kNodeBytes = (1 + engine::kChildren) * sizeof(engine::Node);
  Buffer bytes = allocator.take(kNodeBytes + 4 * engine::words_in(form));
  const std::span<engine::Node> nodes = view<engine::Node>(bytes);
  nodes[0] = engine::encode_nodes(chunk, nodes.subspan<1, engine::kChildren>());
  engine::encode_materials(chunk, chunk.palette(), nodes[0], form,
                           &view<std::uint32_t>(bytes)[kNodeBytes / 4]);
  return bytes;
}

Volume to_raycaster(const Volume& levels) {
  const engine::BlockTable types = levels.job().legend.table();
  engine::Packer packer(types);
  engine::ChunkData chunk;
  Volume encoded(levels.job());
  for (const auto& [key, region] : levels.regions()) {
    region.copy_to(chunk);
    for (packer.start(chunk); !packer.step();) {
    }
    encoded.region(key).put_layer(kMaterial, encode(packer.chunk(), levels.job().allocator()));
  }
  return encoded;
}

const Registration kLayouts[] = {
    Format{"dense", "One array of blocks"},
    Format{.name = "mask", .description = "A bit for each cell that stops a body", .encoded = true},
    Format{
        .name = "raycaster", .description = "Each chunk as the hardware reads it", .encoded = true},
    Operator{"flatten", kChunks, "dense", all_at_once(to_dense)},
    Operator{"cut", "dense", kChunks, all_at_once(from_dense)},
    Operator{"mask", kChunks, "mask", part_by_part(to_mask)},
    Operator{"encode", "levels", "raycaster", part_by_part(to_raycaster)},
};

}  // namespace
}  // namespace volume
