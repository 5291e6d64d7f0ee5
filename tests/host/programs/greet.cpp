// Greets on the screen, reads a line with a number, greets on the UART, and exits with the number.
#include "drivers/mmio.hpp"
#include "drivers/text.hpp"
#include "drivers/uart.hpp"
#include "gen/palette.hpp"

int main() {
  text::print({3, 58}, "Hello, screen", {palette::kWhite, palette::kNight});
  mmio::write32(regs::display::kControl, regs::display::kControlText.mask);

  int number = 0;
  for (std::optional<std::uint8_t> byte; byte != '\n'; byte = uart::receive()) {
    if (byte) number = 10 * number + (*byte - '0');
  }
  // Longer than the UART's queue, and still in it at the exit.
  uart::print("Hello, serial line, and goodbye\n");
  return number;
}
