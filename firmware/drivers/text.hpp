// The text layer: 100 x 60 characters over the picture.
#pragma once

#include <cstdint>
#include <string_view>

namespace text {

struct Cell {
  unsigned column;
  unsigned row;
};

// Numbers in the text palette. A background of 0 lets the picture show through.
struct Colours {
  std::uint8_t foreground;
  std::uint8_t background;
};

// Makes every cell transparent. The cells hold anything after a reset.
void clear();

// Clips at the screen's edge instead of wrapping, so a long line cannot spoil the next row.
void print(Cell at, std::string_view ascii, Colours colours);

}  // namespace text
