// Shows a letter on the LEDs, and crashes. It is small enough to upload to the RTL.
#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

int main() {
  mmio::write32(regs::system::kLeds, 'b');
  __builtin_trap();
}
