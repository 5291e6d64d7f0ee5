#include "engine/render/custom_pages.hpp"

#include <algorithm>
#include <bit>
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
      coated_cells_(arena.take<CoatedCells>(kPages)),
      shapes_(arena.take<Shape>(kVariants)),
      pages_left_(kPages - kTablePage - 1) {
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
  shapes_[variant] = {};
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

// A side is closed if the half of the block next to it casts a whole shadow on it. If only both
// halves together do, the lower side is.
CustomPages::Shape CustomPages::study(unsigned variant) const {
  const Node* const nodes =
      reinterpret_cast<const Node*>(pages_.data()) + kNodesPerVariant * variant;
  std::array<std::array<std::uint8_t, Design::kSide>, 6> shadows{};  // rows of bits
  Shape shape{.is_known = true};
  for (unsigned n = 0; n < design_cells_[variant].size(); ++n) {
    const Block block = design_cells_[variant][n];
    if (block == kAir) continue;
    if (block != Design::kInherit && sheds_light(type_of(block), (*types_)[block])) {
      shape.glowing = block;
    }
    if (child_of(nodes[n / kChildren], n % kChildren) != static_cast<unsigned>(Kind::kSolid))
      continue;
    const auto along = [n](unsigned bit) {
      return (n >> bit & 1) | (n >> (bit + 2) & 2) | (n >> (bit + 4) & 4);
    };
    const unsigned x = along(0), z = along(1), y = along(2);
    shadows[x / 4][y] |= 1U << z;
    shadows[2 + y / 4][z] |= 1U << x;
    shadows[4 + z / 4][y] |= 1U << x;
  }
  for (unsigned side = 0; side < shadows.size(); side += 2) {
    const auto low = std::bit_cast<std::uint64_t>(shadows[side]);
    const auto high = std::bit_cast<std::uint64_t>(shadows[side + 1]);
    if (~high == 0) shape.sealed |= 2U << side;
    if (~low == 0 || (~high != 0 && ~(low | high) == 0)) shape.sealed |= 1U << side;
  }
  return shape;
}

CustomPages::Shape CustomPages::shape_at(unsigned slot, unsigned cell, bool& was_slow) {
  const unsigned variant = pages_[pages_[kTablePage][slot]][cell] % kVariants;
  Shape& shape = shapes_[variant];
  was_slow = !shape.is_known;
  if (was_slow) shape = study(variant);
  return shape;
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
  if (pages_left_ == 0) return kNone;
  --pages_left_;
  if (free_page_ != kNone) return std::exchange(free_page_, pages_[free_page_][0]);
  coated_cells_[unused_page_] = {};
  return unused_page_++;
}

void CustomPages::free_page(std::uint16_t page) {
  pages_[page][0] = std::exchange(free_page_, page);
  ++pages_left_;
}

std::uint32_t* CustomPages::lend_page() {
  if (pages_to_lend() == 0) return nullptr;
  ++lent_;
  return page(take_page());
}

void CustomPages::take_back(std::uint32_t* page) {
  free_page(static_cast<std::uint16_t>(number_of(page)));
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
  free_page(page);
}

}  // namespace engine
