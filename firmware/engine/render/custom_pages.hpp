// The custom blocks' part of the window (docs/design/window.md): the shapes that are in use, and
// a section for each chunk of ring 0 that has any custom blocks.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/base/arena.hpp"
#include "engine/base/number_set.hpp"
#include "engine/content/block_table.hpp"
#include "engine/render/encoder.hpp"

namespace engine {

class CustomPages {
 public:
  static constexpr std::size_t kBytes = (5 << 20) + (288 << 10);
  static constexpr unsigned kPages = 511;

  // With no room, for a raycaster that draws only cubes.
  CustomPages() = default;
  explicit CustomPages(Arena& arena);

  const void* pages() const { return pages_.data(); }
  const void* design_cells() const { return design_cells_.data(); }

  // Forgets the shapes. No chunk may have a section.
  void set_types(const BlockTable& types);

  // Notes the shape of a custom block in an absent chunk. False if there is no room for it.
  bool add(unsigned slot, unsigned cell, const Custom& custom, bool wet);
  void release(unsigned slot);

  // What the shape in a cell that has been added does to light.
  struct Shape {
    Block glowing = kAir;     // the type of a texel that sheds light, if any of its own does
    std::uint8_t sealed = 0;  // a bit for each side that it closes: -x, +x, -y, +y, -z and +z
    bool is_known = false;
  };
  // The first time for each shape takes as long as a hundred cells, and sets `was_slow`.
  Shape shape_at(unsigned slot, unsigned cell, bool& was_slow);

  // 8 KiB for another use, or null if the rest are kept for sections.
  std::uint32_t* lend_page();
  std::size_t pages_to_lend() const {
    return std::min<std::size_t>(kMostLent - lent_, pages_left_);
  }
  void take_back(std::uint32_t* page);
  // The page that holds a word, and the first word of a page.
  unsigned number_of(const std::uint32_t* word) const {
    return (word - page(0)) / (sizeof(Page) / sizeof *word);
  }
  std::uint32_t* page(unsigned number) const {
    return reinterpret_cast<std::uint32_t*>(&pages_[number]);
  }

 private:
  using Page = std::array<std::uint16_t, kChildren * kChildren>;
  using Cells = std::array<Block, Design::kSide * Design::kSide * Design::kSide>;

  static constexpr unsigned kVariants = 1024;
  static constexpr unsigned kTablePage = 32;  // the variants' nodes come before it
  static constexpr std::uint16_t kNone = 0;

  // Painting makes a new look with each texel, so a variant with a coat counts the cells that show
  // it, and is built afresh for another once none does.
  struct Coated {
    std::uint32_t key;
    std::uint16_t variant;
    std::uint32_t cells;
  };
  using CoatedCells = NumberSet<kChildren * kChildren>;
  static constexpr unsigned kMostCoated = 768;
  static constexpr unsigned kMostLent =
      336;  // natural terrain seldom needs more than the other 142

  // A variant is a shape in one turn, dry or under water, filled with a solid or with glass.
  std::optional<unsigned> variant_for(const Custom& custom, bool wet);
  std::optional<unsigned> coated_variant_for(const Custom& custom, bool wet);
  unsigned key_of(const Custom& custom, bool wet) const;
  void build(unsigned variant, const Custom& custom, bool wet);
  Shape study(unsigned variant) const;
  std::uint16_t take_page();
  void free_page(std::uint16_t page);

  std::span<Page> pages_;
  std::span<Cells> design_cells_;
  std::span<std::uint16_t> variants_;  // plus one, by shape, turn, wetness and substance
  std::span<Coated> coated_;
  std::span<std::uint16_t> place_in_coated_;  // by variant
  std::span<CoatedCells> coated_cells_;       // by page: those that are counted
  std::span<Shape> shapes_;                   // by variant
  unsigned coated_count_ = 0;
  unsigned lent_ = 0, pages_left_ = 0;
  const BlockTable* types_ = nullptr;
  unsigned variants_built_ = 0;
  std::uint16_t unused_page_ = kTablePage + 1;
  std::uint16_t free_page_ = kNone;  // a list, which runs through the pages' first entries
};

}  // namespace engine
