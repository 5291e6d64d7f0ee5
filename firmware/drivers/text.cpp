#include "drivers/text.hpp"

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace text {

void clear() {
  for (unsigned cell = 0; cell < regs::kTextColumns * regs::kTextRows; ++cell) {
    mmio::write32(regs::text::kCell + 4 * cell, regs::text::kCellCharacter.put(' '));
  }
}

void print(Cell at, std::string_view ascii, Colours colours) {
  if (at.row >= regs::kTextRows) return;
  const std::uint32_t attributes = regs::text::kCellForeground.put(colours.foreground) |
                                   regs::text::kCellBackground.put(colours.background);
  for (const char character : ascii) {
    if (at.column >= regs::kTextColumns) return;
    mmio::write32(regs::text::kCell + 4 * (at.row * regs::kTextColumns + at.column++),
                  attributes | static_cast<std::uint8_t>(character));
  }
}

}  // namespace text
