// Stores where there is nothing, with no trap handler.
#include "drivers/mmio.hpp"
#include "drivers/uart.hpp"

int main() {
  uart::print("before\n");
  mmio::write32(0x40000004, 1);
  uart::print("after\n");
}
