#include "engine/render/custom_pages.hpp"

#include <algorithm>
#include <utility>

#include "engine/content/designs.hpp"

namespace engine {
namespace {

constexpr std::size_t kVariantKeys = kMostShapes * 4 * 2 * 2;
constexpr unsigned kNodesPerVariant = 8;

}  // namespace

CustomPages::CustomPages(Arena& arena)
    : pages_(arena.take<Page>((kBytes - kVariants * sizeof(Cells)) / sizeof(Page) - 1)),
      design_cells_(arena.take<Cells>(kVariants)),
      variants_(arena.take<std::uint16_t>(kVariantKeys)) {
  pages_[kTablePage].fill(kNone);
}

void CustomPages::set_types(const BlockTable& types) {
  types_ = &types;
  variants_built_ = 0;
  std::ranges::fill(variants_, kNone);
}

void CustomPages::build(unsigned variant, const Custom& custom, bool wet) {
  const Design shape = types_->design(types_->shape_of(custom));
  Node* const nodes = reinterpret_cast<Node*>(pages_.data()) + kNodesPerVariant * variant;
  for (unsigned brick = 0; brick < kNodesPerVariant; ++brick) {
    const Int3 first{static_cast<int>(brick & 1) * 4, static_cast<int>(brick & 4),
                     static_cast<int>(brick & 2) * 2};
    Node node{};
    for (int i = 0; i < static_cast<int>(kChildren); ++i) {
      const Int3 at{first.x + i % 4, first.y + i / 16, first.z + i / 4 % 4};
      Block block = turned_cell(shape, custom.turn, at.x, at.y, at.z);
      if (block == kAir && wet) block = blocks::kWater;
      design_cells_[variant][brick * kChildren + morton(at)] = block;
      const Kind kind = types_->optical_kind(block == Design::kInherit ? custom.block : block);
      set_child(node, morton(at), static_cast<unsigned>(kind));
    }
    nodes[brick] = node;
  }
}

std::optional<unsigned> CustomPages::variant_for(const Custom& custom, bool wet) {
  const bool clear = types_->optical_kind(custom.block) == Kind::kWater;
  const unsigned shape = types_->shape_of(custom);
  std::uint16_t& known = variants_[shape << 4 | (custom.turn & 3) << 2 | wet << 1 | clear];
  if (known == kNone) {
    if (variants_built_ == kVariants) return std::nullopt;
    build(variants_built_, custom, wet);
    known = static_cast<std::uint16_t>(++variants_built_);
  }
  return known - 1;
}

std::uint16_t CustomPages::take_page() {
  if (free_page_ != kNone) return std::exchange(free_page_, pages_[free_page_][0]);
  return unused_page_ < pages_.size() ? unused_page_++ : kNone;
}

// Only the entries of cells that hold a custom block are ever read, so a section is not cleared.
bool CustomPages::add(unsigned slot, unsigned cell, const Custom& custom, bool wet) {
  if (pages_.empty()) return false;
  std::uint16_t& page = pages_[kTablePage][slot];
  if (page == kNone) page = take_page();
  const std::optional<unsigned> variant = page == kNone ? std::nullopt : variant_for(custom, wet);
  if (variant) pages_[page][cell] = static_cast<std::uint16_t>(*variant);
  return variant.has_value();
}

void CustomPages::release(unsigned slot) {
  if (pages_.empty() || pages_[kTablePage][slot] == kNone) return;
  const std::uint16_t page = std::exchange(pages_[kTablePage][slot], kNone);
  pages_[page][0] = std::exchange(free_page_, page);
}

}  // namespace engine
