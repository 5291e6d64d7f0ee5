// Turns a Chunk into the nodes and materials that the raycaster reads: docs/design/window.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/content/chunk.hpp"

namespace engine {

// Two bits for each of 4 x 4 x 4 children.
using Node = std::array<std::uint32_t, 4>;
inline constexpr unsigned kChildren = 64;

// A child's two bits, where they do not name a Kind that fills it.
inline constexpr unsigned kAbsent = 1;  // in a region node
inline constexpr unsigned kMixed = 3;

// A child's place in its node, from the low two bits of each coordinate.
constexpr unsigned morton(Int3 at) {
  return static_cast<unsigned>((at.y & 2) << 4 | (at.z & 2) << 3 | (at.x & 2) << 2 |
                               (at.y & 1) << 2 | (at.z & 1) << 1 | (at.x & 1));
}
// A cell's number within its chunk.
constexpr unsigned cell_number(Int3 at) {
  return morton({at.x >> 2, at.y >> 2, at.z >> 2}) * kChildren + morton(at);
}
constexpr Int3 cell_of(const Custom& custom) {
  return {custom.cell & 15, custom.cell >> 8 & 15, custom.cell >> 4 & 15};
}
constexpr unsigned child_of(const Node& node, unsigned child) {
  return node[child / 16] >> child % 16 * 2 & 3;
}
constexpr void set_child(Node& node, unsigned child, unsigned value) {
  node[child / 16] ^= (child_of(node, child) ^ value) << child % 16 * 2;
}
constexpr Node uniform_node(unsigned value) {
  const std::uint32_t word = value * 0x5555'5555U;
  return {word, word, word, word};
}
constexpr bool is_uniform(const Node& node, unsigned value) {
  const std::uint32_t word = uniform_node(value)[0];
  return node[0] == word && node[1] == word && node[2] == word && node[3] == word;
}

// The low bits of a descriptor in the chunk table.
enum class Form : std::uint8_t { kUniform, kPalette, kDirect, kBytes };
inline constexpr std::size_t kPaletteEntries = 16;

// The smallest form that can hold the chunk's block types, with `palette` in place of its own.
Form form_for(const Chunk& chunk, std::span<const Block> palette);
// The smallest of those with no palette.
Form wide_form_for(const Chunk& chunk);
constexpr std::size_t words_in(Form form) {
  constexpr std::size_t kCells = std::size_t{kChildren} * kChildren;
  if (form == Form::kPalette) return kPaletteEntries / 2 + kCells / 8;
  return form == Form::kBytes ? kCells / 4 : kCells / 2;
}

// Writes the nodes of the mixed bricks, and returns the chunk's own node.
Node encode_nodes(const Chunk& chunk, std::span<Node, kChildren> bricks);

// Writes words_in(form) words in any form but the uniform one, leaving out the bricks that `node`
// says are air. The cell of a custom block gets that block's type.
// `palette` takes the place of the chunk's.
void encode_materials(const Chunk& chunk, std::span<const Block> palette, const Node& node,
                      Form form, std::uint32_t* words);
// Reads one cell's back.
Block material_at(const std::uint32_t* words, Form form, unsigned cell);
// Changes one cell's. False if the form cannot hold the block: a palette may lack it, and have no
// entry of air to give it.
bool put_material(std::uint32_t* words, Form form, unsigned cell, Block block);
// Each writes a whole form: with one block in every cell, and with the blocks of another form.
void fill_palette_form(Block block, std::uint32_t* words);
void to_direct_form(Form form, const std::uint32_t* from, std::uint32_t* words);

}  // namespace engine
