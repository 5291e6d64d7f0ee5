// A word of a pillar holds four cells above one another, so four neighbouring pillars give two
// octants of a brick at once, and their bits are shuffled into Morton order a word at a time.
#include "engine/render/encoder.hpp"

#include <algorithm>
#include <optional>

namespace engine {
namespace {

constexpr std::uint32_t two_types(Block low, Block high) { return low | std::uint32_t{high} << 16; }

// Sets one of an array of fields of so many bits.
void replace(std::uint32_t* fields, unsigned bits, unsigned number, unsigned value) {
  const unsigned shift = number * bits % 32;
  std::uint32_t& word = fields[number * bits / 32];
  word = (word & ~(((1U << bits) - 1) << shift)) | value << shift;
}

// 2 x 4 x 2 cells: a word for each pillar, in the order of z, then x.
struct Quarter {
  std::uint32_t a, b, c, d;

  Quarter(const Chunk::Pillar* brick, int y, int x_half, int z_half) {
    const Chunk::Pillar* first = brick + 2 * (z_half * kChunkSide + x_half);
    a = first[0].words[y];
    b = first[1].words[y];
    c = first[kChunkSide].words[y];
    d = first[kChunkSide + 1].words[y];
  }

  // The lower octant's kinds in the low half, and the upper octant's in the high half.
  std::uint32_t kinds() const {
    constexpr std::uint32_t kKinds = 0xC0C0'C0C0;
    return (a & kKinds) >> 6 | (b & kKinds) >> 4 | (c & kKinds) >> 2 | (d & kKinds);
  }

  void write_indices(std::uint32_t& lower, std::uint32_t& upper) const {
    constexpr std::uint32_t kNibbles = 0x0F0F'0F0F, kEvenBytes = 0x00FF'00FF;
    const std::uint32_t near = (a & kNibbles) | (b & kNibbles) << 4;
    const std::uint32_t far = (c & kNibbles) | (d & kNibbles) << 4;
    const std::uint32_t even_y = (near & kEvenBytes) | (far & kEvenBytes) << 8;
    const std::uint32_t odd_y = (near >> 8 & kEvenBytes) | (far & ~kEvenBytes);
    lower = (even_y & 0xFFFF) | odd_y << 16;
    upper = even_y >> 16 | (odd_y & 0xFFFF'0000);
  }

  // Each octant is two words.
  void write_bytes(const Block* palette, std::uint32_t* lower, std::uint32_t* upper) const {
    const auto layer = [&](int y) {
      const auto type = [&](std::uint32_t pillar) -> std::uint32_t {
        return static_cast<std::uint8_t>(palette[pillar >> 8 * y & Chunk::kIndexMask]);
      };
      return type(a) | type(b) << 8 | type(c) << 16 | type(d) << 24;
    };
    lower[0] = layer(0);
    lower[1] = layer(1);
    upper[0] = layer(2);
    upper[1] = layer(3);
  }

  // Each octant is four words.
  void write_types(const Block* palette, std::uint32_t* lower, std::uint32_t* upper) const {
    const auto pair = [palette](std::uint32_t left, std::uint32_t right, int y) {
      return two_types(palette[left >> 8 * y & Chunk::kIndexMask],
                       palette[right >> 8 * y & Chunk::kIndexMask]);
    };
    const auto write_octant = [&](std::uint32_t* words, int y) {
      words[0] = pair(a, b, y);
      words[1] = pair(c, d, y);
      words[2] = pair(a, b, y + 1);
      words[3] = pair(c, d, y + 1);
    };
    write_octant(lower, 0);
    write_octant(upper, 2);
  }
};

// Calls `visit` with each brick's number, its first pillar and its word within the pillars.
void for_each_brick(const Chunk& chunk, auto visit) {
  for (int z = 0; z < 4; ++z) {
    for (int x = 0; x < 4; ++x) {
      for (int y = 0; y < 4; ++y) visit(morton({x, y, z}), &chunk.pillar(4 * x, 4 * z), y);
    }
  }
}

// The direct form, for a chunk whose palette cannot be used.
void write_each_type(const Chunk& chunk, std::uint32_t* words) {
  for (int y = 0; y < kChunkSide; ++y) {
    for (int z = 0; z < kChunkSide; ++z) {
      for (int x = 0; x < kChunkSide; x += 2) {
        words[cell_number({x, y, z}) / 2] =
            two_types(chunk.block({x, y, z}), chunk.block({x + 1, y, z}));
      }
    }
  }
}

void write_cubes(const Chunk& chunk, const Block* palette, const Node& node, Form form,
                 std::uint32_t* words) {
  if (chunk.overflowed()) return write_each_type(chunk, words);
  if (form == Form::kPalette) words += kPaletteEntries / 2;
  for_each_brick(chunk, [&](unsigned number, const Chunk::Pillar* pillars, int y) {
    if (child_of(node, number) == static_cast<unsigned>(Kind::kEmpty)) return;
    if (form == Form::kPalette) {
      // Gathered first, so that the stores to each line follow one another and are combined.
      std::array<std::uint32_t, 8> octants;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        Quarter(pillars, y, i & 1, i >> 1).write_indices(octants[i], octants[4 + i]);
      }
#pragma GCC unroll 8
      for (unsigned i = 0; i < octants.size(); ++i) words[8 * number + i] = octants[i];
    } else if (form == Form::kBytes) {
      std::array<std::uint32_t, 16> octants;
      for (int i = 0; i < 4; ++i) {
        Quarter(pillars, y, i & 1, i >> 1)
            .write_bytes(palette, &octants[2 * i], &octants[8 + 2 * i]);
      }
#pragma GCC unroll 16
      for (unsigned i = 0; i < octants.size(); ++i) words[16 * number + i] = octants[i];
    } else {
      std::uint32_t* const octants = words + 32 * number;
      for (int i = 0; i < 4; ++i) {
        Quarter(pillars, y, i & 1, i >> 1)
            .write_types(palette, octants + 4 * i, octants + 16 + 4 * i);
      }
    }
  });
}

// That of the palette form: the cubes' blocks, and then the custom blocks' own.
class Palette {
 public:
  explicit Palette(std::span<const Block> cubes) : size_(std::min(cubes.size(), kPaletteEntries)) {
    std::ranges::copy(cubes.first(size_), blocks_.begin());
  }

  // A new block joins it, if there is room.
  std::optional<unsigned> place_of(Block block) {
    const std::size_t place = std::ranges::find(std::span(blocks_).first(size_), block) -
                              std::span(blocks_).first(size_).begin();
    if (place == kPaletteEntries) return std::nullopt;
    if (place == size_) blocks_[size_++] = block;
    return place;
  }

  void write(std::uint32_t* words) const {
    for (std::size_t i = 0; i < kPaletteEntries; i += 2)
      words[i / 2] = two_types(blocks_[i], blocks_[i + 1]);
  }

 private:
  std::array<Block, kPaletteEntries> blocks_{};
  std::size_t size_;
};

constexpr bool fits_a_byte(Block block) { return block <= UINT8_MAX; }

}  // namespace

Form wide_form_for(const Chunk& chunk) {
  const bool has_bytes = !chunk.overflowed() && std::ranges::all_of(chunk.palette(), fits_a_byte) &&
                         std::ranges::all_of(chunk.customs(), fits_a_byte, shown_block);
  return has_bytes ? Form::kBytes : Form::kDirect;
}

Form form_for(const Chunk& chunk, std::span<const Block> palette) {
  if (chunk.palette().size() > kPaletteEntries) return wide_form_for(chunk);
  if (chunk.customs().empty()) return chunk.palette().size() <= 1 ? Form::kUniform : Form::kPalette;
  Palette whole(palette);
  const auto fits = [&](const Custom& custom) {
    return whole.place_of(shown_block(custom)).has_value();
  };
  return std::ranges::all_of(chunk.customs(), fits) ? Form::kPalette : wide_form_for(chunk);
}

Node encode_nodes(const Chunk& chunk, std::span<Node, kChildren> bricks) {
  Node node{};
  for_each_brick(chunk, [&](unsigned number, const Chunk::Pillar* pillars, int y) {
    Node brick;
#pragma GCC unroll 2
    for (int z = 0; z < 2; ++z) {
      const std::uint32_t west = Quarter(pillars, y, 0, z).kinds();
      const std::uint32_t east = Quarter(pillars, y, 1, z).kinds();
      brick[z] = (west & 0xFFFF) | east << 16;
      brick[2 + z] = west >> 16 | (east & 0xFFFF'0000);
    }
    const unsigned kind = brick[0] & 3;
    const bool mixed = kind == kMixed || !is_uniform(brick, kind);
    if (mixed) bricks[number] = brick;
    set_child(node, number, mixed ? kMixed : kind);
  });
  return node;
}

void encode_materials(const Chunk& chunk, std::span<const Block> palette, const Node& node,
                      Form form, std::uint32_t* words) {
  write_cubes(chunk, palette.data(), node, form, words);
  Palette whole(palette);
  for (const Custom& custom : chunk.customs()) {
    if (form != Form::kPalette) {
      put_material(words, form, cell_number(cell_of(custom)), shown_block(custom));
    } else {
      replace(words + kPaletteEntries / 2, 4, cell_number(cell_of(custom)),
              *whole.place_of(shown_block(custom)));
    }
  }
  if (form == Form::kPalette) whole.write(words);
}

Block material_at(const std::uint32_t* words, Form form, unsigned cell) {
  if (form == Form::kBytes) return words[cell / 4] >> cell % 4 * 8 & UINT8_MAX;
  const unsigned place =
      form == Form::kDirect ? cell : words[kPaletteEntries / 2 + cell / 8] >> cell % 8 * 4 & 15;
  return static_cast<Block>(words[place / 2] >> place % 2 * 16);
}

// The entries in use come first.
bool put_material(std::uint32_t* words, Form form, unsigned cell, Block block) {
  if (form != Form::kPalette) {
    const bool fits = form == Form::kDirect || fits_a_byte(block);
    if (fits) replace(words, form == Form::kDirect ? 16 : 8, cell, block);
    return fits;
  }
  for (unsigned place = 0; place < kPaletteEntries; ++place) {
    const Block entry = material_at(words, Form::kDirect, place);
    if (entry != block && entry != kAir) continue;
    if (entry == kAir) replace(words, 16, place, block);
    replace(words + kPaletteEntries / 2, 4, cell, place);
    return true;
  }
  return false;
}

void fill_palette_form(Block block, std::uint32_t* words) {
  std::fill_n(words, words_in(Form::kPalette), 0);
  words[0] = block;
}

void to_direct_form(Form form, const std::uint32_t* from, std::uint32_t* words) {
  if (form == Form::kBytes) {
    for (const std::uint32_t four : std::span(from, words_in(Form::kBytes))) {
      *words++ = (four & 0xFF) | (four & 0xFF00) << 8;
      *words++ = (four >> 16 & 0xFF) | (four >> 24) << 16;
    }
    return;
  }
  std::array<Block, kPaletteEntries> palette;
  for (unsigned place = 0; place < kPaletteEntries; ++place) {
    palette[place] = material_at(from, Form::kDirect, place);
  }
  for (std::size_t i = kPaletteEntries / 2; i < words_in(Form::kPalette); ++i) {
    std::uint32_t places = from[i];
#pragma GCC unroll 4
    for (int pair = 0; pair < 4; ++pair, places >>= 8) {
      *words++ = two_types(palette[places & 15], palette[places >> 4 & 15]);
    }
  }
}

}  // namespace engine
