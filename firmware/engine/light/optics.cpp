#include "engine/light/optics.hpp"

#include <algorithm>
#include <utility>

#include "engine/render/cell_light.hpp"

namespace engine::light {
namespace {

constexpr std::uint32_t kLowBits = 0x5555'5555;
constexpr std::uint32_t kRowsOfABrick = 0x000F'000F;

// A byte of a node has 2 x 2 cells. This puts their low bits where a word of cells has them, and
// their high bits four places on.
constexpr auto kInRows = [] {
  std::array<std::uint32_t, 256> rows{};
  for (unsigned byte = 0; byte < rows.size(); ++byte) {
    for (unsigned cell = 0; cell < 4; ++cell) {
      const unsigned two = byte >> 2 * cell;
      rows[byte] |= ((two & 1) | (two & 2) << 3) << (cell % 2 + cell / 2 * 16);
    }
  }
  return rows;
}();

constexpr std::uint8_t entry_of(Optic near, Optic far) {
  return static_cast<std::uint8_t>(static_cast<unsigned>(near) | static_cast<unsigned>(far) << 2);
}

// Its brightest channel is full, and the others keep their share of that.
std::array<std::uint8_t, 3> glow_of(std::uint32_t rgb) {
  const std::array<unsigned, 3> channels{rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255};
  const unsigned brightest = std::ranges::max(channels);
  std::array<std::uint8_t, 3> levels{};
  for (unsigned n = 0; n < levels.size() && brightest > 0; ++n) {
    const auto is_reached = [&](unsigned level) {
      const unsigned halfway = CellLight::lamp_light(level) + CellLight::lamp_light(level + 1);
      return 2 * 255 * channels[n] > halfway * brightest;
    };
    while (levels[n] < CellLight::kFull && is_reached(levels[n])) ++levels[n];
  }
  return levels;
}

}  // namespace

[[gnu::cold]] void Optics::set_types(const BlockTable& types) {
  types_ = &types;
  last_glowing_ = kAir;
  of_type_.fill(entry_of(Optic::kOpaque, Optic::kOpaque));
  for (int type = 1; type < types.size(); ++type) learn(type, types[type]);
  of_type_[kAir] = entry_of(Optic::kClear, Optic::kClear);
}

void Optics::learn(Block number, const BlockType& type) {
  const bool is_leaves =
      type.substance == Substance::kSolid && type.mix[0].material == Material::kLeaves;
  Optic optic = is_leaves || type.substance == Substance::kWater ? Optic::kDims : Optic::kOpaque;
  if (type.substance == Substance::kGlass) optic = Optic::kClear;
  if (sheds_light(number, type)) optic = Optic::kGlows;
  of_type_[number] = entry_of(
      optic, (is_leaves && optic == Optic::kDims) || is_trunk(number) ? Optic::kClear : optic);
}

Optics::Traits Optics::traits_of(int ring, Block filling) const {
  const auto optic = static_cast<Optic>(
      of_type_[type_of(filling)] >> (ring < kFirstRingWithClearTrees ? 0 : 2) & 3);
  return {optic != static_cast<Optic>(types_->optical_kind(filling)), optic == Optic::kGlows,
          optic == Optic::kDims, filling >= kNaturalTypes};
}

// A flower is the one custom block that nature has.
Optics::Traits Optics::traits_of(int ring, const Chunk& chunk) const {
  const auto is_wild = [](const Custom& custom) {
    return custom.design == design::kFlower && custom.block < kNaturalTypes && custom.coat == 0;
  };
  if (chunk.overflowed() || !std::ranges::all_of(chunk.customs(), is_wild))
    return {true, true, true, true};
  Traits traits{};
  for (const Block block : chunk.palette()) {
    const Traits own = traits_of(ring, block);
    traits = {traits.needs_types || own.needs_types, traits.may_glow || own.may_glow,
              traits.dims || own.dims, traits.is_built || own.is_built};
  }
  return traits;
}

bool Optics::prepare_to_read() {
  if (stand_ins_.change_kinds()) return false;
  if (const auto highlight = stand_ins_.highlight()) {
    of_type_[highlight->shown] = of_type_[type_of(highlight->real)];
  }
  return true;
}

Optics::Reader::Reader(const Optics& optics, unsigned slot, unsigned typed_layers)
    : optics_(optics),
      slot_(slot),
      typed_layers_(typed_layers),
      ring_shift_(slot < kFirstRingWithClearTrees * Window::kSlotsPerRing ? 0 : 2),
      materials_(optics.window_.materials_in(slot)) {
  if (typed_layers == 0 || materials_.form > Form::kPalette) return;
  for (unsigned place = 0; place < kPaletteEntries; ++place) {
    const Block block = materials_.form == Form::kUniform
                            ? materials_.filling
                            : static_cast<Block>(materials_.words[place / 2] >> place % 2 * 16);
    of_palette_ |= static_cast<std::uint32_t>(optic_of(block)) << 2 * place;
  }
}

inline Optic Optics::Reader::optic_of(Block block) const {
  return static_cast<Optic>(optics_.of_type_[type_of(block)] >> ring_shift_ & 3);
}

// A word of a brick's node, with each cube's Optic in place of its kind.
[[gnu::section(".text.light")]] std::uint32_t Optics::Reader::with_types(
    std::uint32_t kinds, unsigned first_cell) const {
  const std::uint32_t cubes = ((kinds ^ kinds >> 1) & kLowBits) * 3;
  std::uint32_t optics = 0;
  if (materials_.form == Form::kUniform) {
    optics = of_palette_;
  } else if (materials_.form == Form::kPalette) {
    const std::uint32_t* const places = materials_.words + kPaletteEntries / 2 + first_cell / 8;
    for (int half = 1; half >= 0; --half) {
#pragma GCC unroll 8
      for (int cell = 7; cell >= 0; --cell) {
        optics = optics << 2 | (of_palette_ >> (places[half] >> 4 * cell & 15) * 2 & 3);
      }
    }
  } else {
    const auto gather = [&](const auto* blocks) {
      for (unsigned shift = 0; shift < 32; shift += 8, blocks += 4) {
        if ((cubes >> shift & 255) == 0) continue;
#pragma GCC unroll 4
        for (unsigned n = 0; n < 4; ++n) {
          optics |= static_cast<std::uint32_t>(optic_of(blocks[n])) << (shift + 2 * n);
        }
      }
    };
    using AnyBlock [[gnu::may_alias]] = Block;
    if (materials_.form == Form::kBytes) {
      gather(reinterpret_cast<const std::uint8_t*>(materials_.words) + first_cell);
    } else {
      gather(reinterpret_cast<const AnyBlock*>(materials_.words) + first_cell);
    }
  }
  return (optics & cubes) | (kinds & ~cubes);
}

[[gnu::section(".text.light")]] Optics::Slab Optics::Reader::slab(unsigned word,
                                                                  std::uint32_t wanted) const {
  const int y = static_cast<int>(word / kWordsInALayer),
            z = static_cast<int>(word % kWordsInALayer * 2);
  const unsigned first_brick = morton({0, y >> 2, z >> 2}), quarter = (y & 2) | (z >> 1 & 1);
  const bool is_typed = (typed_layers_ >> (y >> 2) & 1) != 0;
  const Window& window = optics_.window_;
  const std::uint32_t bricks = window.chunk_nodes_[slot_][first_brick / 16] >> first_brick % 16 * 2;
  constexpr std::uint32_t kRowOfBricks = 0x000F'000F, kAllSolid = kRowOfBricks & kLowBits;
  if (const std::uint32_t row = bricks & kRowOfBricks;
      row == 0 || (row == kAllSolid && !is_typed)) {
    const std::uint32_t opaque = row == 0 ? 0 : ~0U;
    return {{opaque, opaque}, {0, 0}, {0, 0}, false};
  }
  std::array<std::uint32_t, 2> low{}, high{};
  bool needed_types = false;
#pragma GCC unroll 4
  for (int x = 0; x < 4; ++x) {
    const unsigned brick = first_brick + morton({x, 0, 0}),
                   whole = bricks >> 2 * morton({x, 0, 0}) & 3;
    if (whole == 0 || (wanted & kRowsOfABrick << 4 * x) == 0) continue;
    std::uint32_t cells = whole == kMixed ? window.brick_nodes_[slot_ * kChildren + brick][quarter]
                                          : whole * kLowBits;
    if (is_typed && cells != 0) {
      const std::uint32_t kinds =
          std::exchange(cells, with_types(cells, brick * kChildren + 16 * quarter));
      needed_types = needed_types || cells != kinds;
    }
    if (cells == 0) continue;
    if (cells == kLowBits) {
      low = {low[0] | kRowsOfABrick << 4 * x, low[1] | kRowsOfABrick << 4 * x};
      continue;
    }
#pragma GCC unroll 2
    for (unsigned layer = 0; layer < 2; ++layer, cells >>= 8) {
      const std::uint32_t rows = kInRows[cells & 255] | kInRows[cells >> 16 & 255] << 2;
      low[layer] |= (rows & kRowsOfABrick) << 4 * x;
      high[layer] |= (rows >> 4 & kRowsOfABrick) << 4 * x;
    }
  }
  return {{low[0] & ~high[0], low[1] & ~high[1]},
          {high[0] & ~low[0], high[1] & ~low[1]},
          {low[0] & high[0], low[1] & high[1]},
          needed_types};
}

// A custom block that glows and has a closed side is taken for a glowing cube.
Optics::OddCell Optics::Reader::odd_cell(unsigned index) const {
  const unsigned cell = cell_number(cell_at_index(index));
  const BlockTable& types = *optics_.types_;
  Block glowing = materials_.at(cell);
  if (const auto highlight = optics_.stand_ins_.highlight();
      highlight && highlight->shown == glowing) {
    glowing = highlight->real;
  }
  OddCell odd;
  if (optics_.window_.kind_in(slot_, cell) == Kind::kCustom) {
    const CustomPages::Shape shape = optics_.window_.customs_.shape_at(slot_, cell, odd.was_slow);
    if (optic_of(glowing) != Optic::kGlows) glowing = shape.glowing;
    odd.is_opaque = glowing != kAir && shape.sealed != 0;
    odd.sealed = odd.is_opaque ? 0 : shape.sealed;
  } else {
    odd.is_opaque = types[glowing].substance == Substance::kSolid;
    odd.dims = types[glowing].substance == Substance::kWater;
  }
  if (glowing == kAir) return odd;
  if (glowing != optics_.last_glowing_) optics_.last_glow_ = glow_of(types[glowing].side);
  optics_.last_glowing_ = glowing;
  odd.glow = optics_.last_glow_;
  return odd;
}

}  // namespace engine::light
