// The game.
#include "drivers/text.hpp"
#include "drivers/uart.hpp"

int main() {
  text::clear();
  uart::print("voxbeam\n");
}
