// A program with a bug, for docs/tutorial/first-crash.md. It crashes when up is pressed.
#include "drivers/mmio.hpp"
#include "drivers/uart.hpp"
#include "gen/regs.hpp"

struct Block {
  char name[8];
  void (*on_touch)();
  unsigned touches;
};

void chime() { uart::send('\a'); }

Block block{"stone", chime, 0};

[[gnu::noipa]] void set_name(Block& target, const char* name) {
  char* next = target.name;
  while (*name != '\0') *next++ = *name++;
  *next = '\0';
}

[[gnu::noipa]] void touch(Block& target) {
  target.on_touch();
  ++target.touches;
}

int main() {
  while (mmio::read32(regs::system::kButtons) != regs::system::kButtonsUp.mask) {
  }
  set_name(block, "mossy cobble");
  touch(block);
}
