// What the cells of a chunk do to light, read back from the window.
#pragma once

#include <array>
#include <cstdint>

#include "engine/light/cell_bits.hpp"
#include "engine/render/stand_ins.hpp"
#include "engine/render/window.hpp"

namespace engine::light {

// The first three are numbered as the kinds that mostly have them.
enum class Optic : std::uint8_t { kClear, kOpaque, kDims, kGlows };

class Optics {
 public:
  // From here on the crowns hide the ground under them, and leaves and nature's trunks count as
  // clear.
  static constexpr int kFirstRingWithClearTrees = 1;

  // Two layers of two rows. An *odd* cell glows or has a custom block: ask odd_cell() about it.
  struct Slab {
    std::array<std::uint32_t, 2> opaque{}, dims{}, odd{};
    bool needed_types = false;  // their kinds alone would have said something else
  };
  struct OddCell {
    bool is_opaque = false, dims = false;
    unsigned sealed = 0;                 // its faces that let no light out
    std::array<std::uint8_t, 3> glow{};  // levels of red, green and blue
    bool was_slow = false;               // its shape has had to be studied

    bool glows() const { return (glow[0] | glow[1] | glow[2]) != 0; }
  };
  // Whether the kinds of a chunk's cells may not tell all, and whether one may glow or dim the sky.
  struct Traits {
    bool needs_types, may_glow;
    bool dims;
    bool is_built;  // some of them are not nature's
  };

  Optics(Window& window, const StandIns& stand_ins) : window_(window), stand_ins_(stand_ins) {}

  // The table must outlive its use.
  void set_types(const BlockTable& types);
  void learn(Block number, const BlockType& type);
  Traits traits_of(int ring, Block filling) const;
  Traits traits_of(int ring, const Chunk& chunk) const;

  // Before each step of reading. False while stand-ins make the window unlike the world.
  bool prepare_to_read();
  bool is_all_air(unsigned slot) const { return is_uniform(window_.chunk_nodes_[slot], 0); }

  // A present chunk, for the length of one step.
  class Reader {
   public:
    // There is a bit for each layer of bricks that needs its types.
    Reader(const Optics& optics, unsigned slot, unsigned typed_layers);

    // `word` is in an even layer. Only the bricks that hold the `wanted` cells are read.
    Slab slab(unsigned word, std::uint32_t wanted = ~0U) const;
    OddCell odd_cell(unsigned index) const;

   private:
    Optic optic_of(Block block) const;
    std::uint32_t with_types(std::uint32_t kinds, unsigned first_cell) const;

    const Optics& optics_;
    unsigned slot_, typed_layers_;
    unsigned ring_shift_;
    Window::Materials materials_;
    std::uint32_t of_palette_ = 0;  // an Optic for each entry
  };

 private:
  Window& window_;
  const StandIns& stand_ins_;
  const BlockTable* types_ = nullptr;
  std::array<std::uint8_t, kMostBlockTypes>
      of_type_{};  // its Optic, and above that the one with clear trees
  // Glowing cells mostly come in crowds of one type.
  mutable Block last_glowing_ = kAir;
  mutable std::array<std::uint8_t, 3> last_glow_{};
};

}  // namespace engine::light
