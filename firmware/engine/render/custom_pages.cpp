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
    : pages_(arena.take<Page>(kPages)),
      design_cells_(arena.take<Cells>(kVariants)),
      variants_(arena.take<std::uint16_t>(kVariantKeys)),
      coated_(arena.take<Coated>(kMostCoated)),
      place_in_coated_(arena.take<std::uint16_t>(kVariants)),
      coated_cells_(arena.take<CoatedCells>(kPages)) {
  pages_[kTablePage].fill(kNone);
}

void CustomPages::set_types(const BlockTable& types) {
  types_ = &types;
  variants_built_ = coated_count_ = 0;
  std::ranges::fill(variants_, kNone);
}

void CustomPages::build(unsigned variant, const Custom& custom, bool wet) {
  const Design shape = types_->look_of(custom);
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

// Without its coat.
unsigned CustomPages::key_of(const Custom& custom, bool wet) const {
  const bool clear = types_->optical_kind(custom.block) == Kind::kWater;
  return types_->shape_of(custom) << 4 | (custom.turn & 3) << 2 | wet << 1 | clear;
}

std::optional<unsigned> CustomPages::coated_variant_for(const Custom& custom, bool wet) {
  const std::uint32_t key = key_of(custom, wet) * kMostCoats + custom.coat;
  const std::span<Coated> known = coated_.first(coated_count_);
  auto found = std::ranges::find(known, key, &Coated::key);
  if (found == known.end()) found = std::ranges::find(known, 0U, &Coated::cells);
  const std::size_t place = found - known.begin();
  if (found == known.end()) {
    if (coated_count_ == kMostCoated || variants_built_ == kVariants) return std::nullopt;
    place_in_coated_[variants_built_] = coated_count_++;
    coated_[place] = {0, static_cast<std::uint16_t>(variants_built_++), 0};
  }
  Coated& coated = coated_[place];
  if (std::exchange(coated.key, key) != key) build(coated.variant, custom, wet);
  ++coated.cells;
  return coated.variant;
}

std::optional<unsigned> CustomPages::variant_for(const Custom& custom, bool wet) {
  std::uint16_t& known = variants_[key_of(custom, wet)];
  if (known == kNone) {
    if (variants_built_ == kVariants) return std::nullopt;
    build(variants_built_, {0, custom.design, custom.turn, custom.block}, wet);
    known = static_cast<std::uint16_t>(++variants_built_);
  }
  return known - 1;
}

std::uint16_t CustomPages::take_page() {
  if (free_page_ != kNone) return std::exchange(free_page_, pages_[free_page_][0]);
  if (unused_page_ == pages_.size()) return kNone;
  coated_cells_[unused_page_] = {};
  return unused_page_++;
}

std::uint32_t* CustomPages::lend_page() {
  const std::uint16_t page = pages_.empty() || lent_ == kMostLent ? kNone : take_page();
  if (page == kNone) return nullptr;
  ++lent_;
  return reinterpret_cast<std::uint32_t*>(&pages_[page]);
}

void CustomPages::take_back(std::uint32_t* page) {
  const auto number = static_cast<std::uint16_t>(reinterpret_cast<Page*>(page) - pages_.data());
  pages_[number][0] = std::exchange(free_page_, number);
  --lent_;
}

// Only the entries of cells that hold a custom block are ever read, so a section is not cleared.
bool CustomPages::add(unsigned slot, unsigned cell, const Custom& custom, bool wet) {
  if (pages_.empty()) return false;
  std::uint16_t& page = pages_[kTablePage][slot];
  if (page == kNone) page = take_page();
  if (page == kNone) return false;
  if (coated_cells_[page].remove(cell)) --coated_[place_in_coated_[pages_[page][cell]]].cells;
  std::optional<unsigned> variant =
      custom.coat != 0 ? coated_variant_for(custom, wet) : std::nullopt;
  if (variant) coated_cells_[page].add(cell);
  if (!variant) variant = variant_for(custom, wet);
  if (variant) pages_[page][cell] = static_cast<std::uint16_t>(*variant);
  return variant.has_value();
}

void CustomPages::release(unsigned slot) {
  if (pages_.empty() || pages_[kTablePage][slot] == kNone) return;
  const std::uint16_t page = std::exchange(pages_[kTablePage][slot], kNone);
  while (!coated_cells_[page].empty()) {
    --coated_[place_in_coated_[pages_[page][coated_cells_[page].take()]]].cells;
  }
  pages_[page][0] = std::exchange(free_page_, page);
}

}  // namespace engine
