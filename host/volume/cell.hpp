// What one cell of a volume holds.
#pragma once

#include <compare>
#include <cstdint>

#include "engine/content/content.hpp"

namespace volume {

using engine::Block;
using engine::kAir;

// One cell of the attribute kCustom.
struct CustomCell {
  Block block = kAir;
  std::uint8_t design = 0;
  std::uint8_t turn : 2 = 0;
  bool present : 1 = false;
  bool loose : 1 = false;  // it has yet to be joined to its neighbours
  std::uint8_t spare : 4 = 0;
  std::uint32_t coat = 0;

  constexpr engine::Custom in_chunk(std::uint16_t index = 0) const {
    return {index, design, turn, block, static_cast<std::uint16_t>(coat)};
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): older linters see the 0 that it compares with
  friend auto operator<=>(const CustomCell&, const CustomCell&) = default;
};
static_assert(sizeof(CustomCell) == 8);

struct Cell {
  Block cube = kAir;  // air or water, where there is a custom block
  CustomCell custom{};

  bool solid() const { return cube != kAir || custom.present; }
  // The one block that stands for it.
  Block block() const { return custom.present ? custom.block : cube; }
  // NOLINTNEXTLINE(modernize-use-nullptr): likewise
  friend auto operator<=>(const Cell&, const Cell&) = default;
};

}  // namespace volume
