// A firmware that is not the game: it says so, and listens to nobody.
#include "drivers/uart.hpp"

int main() {
  uart::print("another firmware\n");
  while (true) asm volatile("wfi");
}
