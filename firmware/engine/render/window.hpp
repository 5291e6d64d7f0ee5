// The window in SDRAM that the raycaster reads: docs/design/window.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/content/block_table.hpp"
#include "engine/content/contents.hpp"
#include "engine/content/fluids.hpp"
#include "engine/render/custom_pages.hpp"
#include "engine/render/encoder.hpp"
#include "engine/render/fitted.hpp"
#include "engine/render/loans.hpp"
#include "engine/render/material_pool.hpp"
#include "engine/render/recipes.hpp"
#include "engine/render/spare_rows.hpp"

namespace engine {

namespace light {
class Optics;
class Surroundings;
}  // namespace light

// A chunk can be stored while a frame is being drawn, because the raycaster takes it for absent
// until publish(). Call evict() and publish() only between frames, and publish() after evict().
class Window {
 public:
  // A ring's size in chunks.
  static constexpr int kSide = 16;
  static constexpr int kLayers = 8;
  // The far rings share the slots of one, so each holds only this many neighbouring layers at once.
  static constexpr int kFarLayers = kLayers / 2;
  static constexpr int kSlotsPerRing = kSide * kLayers * kSide;

  static constexpr std::size_t kLayerBytes = sizeof(Node) * kChildren * kSide * kSide;

  static constexpr unsigned slot_of(const ChunkAddress& address) {
    const auto& [ring, at] = address;
    const int layer = address.is_far() ? (kStoredRings + ring) * kFarLayers + (at.y & 3)
                                       : ring * kLayers + (at.y & 7);
    return static_cast<unsigned>(layer << 8 | (at.z & 15) << 4 | (at.x & 15));
  }

  // For the raycaster's registers of the same names.
  struct Tables {
    std::uint32_t region_nodes;
    std::uint32_t chunk_nodes;
    std::uint32_t brick_nodes;
    std::uint32_t chunk_table;
    std::uint32_t colour_table;
    std::uint32_t customs;
    std::uint32_t design_cells;
    std::uint32_t light_table;
    std::uint32_t normal_table;
  };

  static constexpr bool has_bounce(int rings, const Fitted& fitted = {}) {
    return rings >= kStoredRings && fitted.has(regs::raycaster::kEffectsLight);
  }
  // What the window takes before any materials.
  static std::size_t fixed_bytes(int rings);

  // Takes all that is left of the arena. Each ring gets a share of its own for materials, so that
  // fine chunks cannot crowd out the coarse ones that stand in for them. Every chunk is absent.
  // Custom blocks get their pages if the raycaster draws them and there is room.
  Window(Arena& arena, int rings, const Fitted& fitted = {});

  // Between frames. The table must outlive its use; until then there are the built-in types.
  void set_types(const BlockTable& types);

  // For a type that no chunk has, or else between frames.
  void recolour(Block number, const BlockType& type) { colour_table_[number] = colour_entry(type); }

  // Before any chunk is stored: takes whole lines from a ring's room for materials, for good.
  Arena give_up(int ring, std::size_t bytes);

  Tables tables() const;
  int chunks_present() const { return chunks_present_; }
  std::size_t material_bytes() const;
  // Whether the finest ring shows something there, other than water.
  bool is_tangible(Int3 block) const;

  // Each of these fills an absent chunk's slot.
  void store(const ChunkAddress& address, Block filling);
  // Fails, leaving the chunk absent, if there is no room for its materials.
  [[nodiscard]] bool store(const ChunkAddress& address, const Chunk& chunk);
  // Keeps the chunk's shape but gives it a single block type, which needs no room.
  void store_plain(const ChunkAddress& address, const Chunk& chunk);

  // Between frames: changes one cell of a present chunk, given as in a ChunkData. Its materials may
  // first have to go into a wider form, which takes as long as a hundred cells.
  enum class Patch : std::uint8_t { kDone, kWidened, kNoRoom };
  Patch patch(const ChunkAddress& address, unsigned index, const Contents& contents);
  // After a chunk's patches, and before publish().
  void finish_patches(const ChunkAddress& address);

  // Between frames. At first every chunk has the open sky's light, and no normals. Where light
  // bounces, the room for that follows the table.
  std::span<std::uint32_t> light_table() { return light_table_; }
  // At any time: adds to that room, for good, from what the finest ring's materials have never
  // used.
  void widen_light_table();
  // The brick nodes of one layer of a ring, for other uses while the ring has no chunk there.
  Arena spare_layer(int ring, int layer) {
    const std::span nodes = brick_nodes_.subspan(slot_of({ring, {0, layer, 0}}) * kChildren);
    return {{reinterpret_cast<std::uint8_t*>(nodes.data()), kLayerBytes}, 0};
  }
  // For a present chunk of the finest ring: null, or 16 bits for each cell from take_normals().
  void show_normals(const ChunkAddress& address, std::uint32_t* page);
  bool has_normals() const { return chunks_with_normals_ > 0; }

  // At any time: 8 KiB from the room for materials, or from that for custom blocks. Null if there
  // is none.
  std::uint32_t* take_normals() { return allocate(0, 0, Form::kDirect); }
  void give_back_normals(std::uint32_t* page) { release(0, page, Form::kDirect); }
  std::size_t pages_to_lend() const { return customs_.pages_to_lend(); }
  std::uint32_t* lend_page() { return customs_.lend_page(); }
  void take_back(std::uint32_t* page) { customs_.take_back(page); }

  // Of only two rings, the finest must be narrow, and has these.
  SpareRows& spare_rows() { return spare_rows_; }

  // Empties the slot that this chunk would have.
  void evict(const ChunkAddress& address);
  void publish();

 private:
  friend class StandIns;
  friend class light::Optics;
  friend class light::Surroundings;

  // A chunk's, until it is next changed.
  struct Materials {
    Form form;
    Block filling;  // of the uniform form
    const std::uint32_t* words;

    Block at(unsigned cell) const {
      return form == Form::kUniform ? filling : material_at(words, form, cell);
    }
  };

  static constexpr int kRegionsPerRing = kSlotsPerRing / kChildren;

  static int slots_in(int rings);
  static constexpr unsigned region_of(const ChunkAddress& address) {
    const auto& [ring, at] = address;
    return static_cast<unsigned>(ring << 5 | (at.y & 4) << 2 | (at.z & 12) | (at.x & 12) >> 2);
  }
  // In the finest ring, as it was published. The type means nothing for air.
  std::optional<Kind> kind_at(Int3 block) const;
  Block type_at(Int3 block) const;
  // In a present chunk.
  Kind kind_in(unsigned slot, unsigned cell) const;
  Materials materials_in(unsigned slot) const;

  std::uint32_t* allocate(int ring, unsigned slot, Form form);
  void release(int ring, std::uint32_t* materials, Form form);
  Node store_nodes(unsigned slot, const Chunk& chunk);
  Block shown_as(int ring, Block cube) const {
    if (has_flowed(cube)) return still_type_of(cube);
    return ring > 0 || !textured_ ? from_afar(cube) : cube;
  }
  bool admit_stream(unsigned slot, unsigned cell, Block cube);
  void store_streams(unsigned slot, const Chunk& chunk, Node& node);
  std::optional<Kind> admit_custom(unsigned slot, unsigned cell, const Custom& custom, bool wet);
  void set_kind(unsigned slot, Node& node, unsigned cell, Kind kind);
  Patch set_material(int ring, unsigned slot, unsigned cell, Block block);
  bool widen(int ring, unsigned slot);
  void admit(const ChunkAddress& address, const Node& node, std::uint32_t descriptor);

  Arena arena_;
  bool textured_;
  // Plain light is read by the same unit as the materials, so it is worth room to save that a read.
  bool shuns_palettes_;
  const BlockTable* types_ = nullptr;
  std::span<Node> region_nodes_;
  std::span<Node> chunk_nodes_;
  std::span<Node> brick_nodes_;
  std::span<std::uint32_t> chunk_table_;
  std::span<ColourEntry> colour_table_;
  std::span<std::uint32_t> light_table_;
  std::span<std::uint32_t> normal_table_;
  CustomPages customs_;
  std::array<MaterialPool, kMostRings> pools_;
  Loans loans_{customs_};
  SpareRows spare_rows_;
  std::array<Node, kMostRings * kRegionsPerRing> next_regions_;  // as publish() will leave them
  unsigned changed_rings_ = (1 << kMostRings) - 1;               // a bit for each
  int chunks_present_ = 0;
  int chunks_with_normals_ = 0;
};

}  // namespace engine
