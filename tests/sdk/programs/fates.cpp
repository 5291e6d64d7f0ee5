// Reads a letter, shows it on the LEDs, and meets the fate that it stands for.
#include <unistd.h>

#include <cctype>
#include <cstdio>
#include <vector>

#include "drivers/mmio.hpp"
#include "voxel/voxel.hpp"

namespace {

int* volatile nowhere = nullptr;
void (*volatile nothing)() = nullptr;

inline void poke() { *nowhere = 1; }

// It is slow to begin, so that the input backs up.
void shout() {
  usleep(100'000);
  for (int letter = 0; (letter = std::getchar()) != EOF;) std::putchar(std::toupper(letter));
}

}  // namespace

int main() {
  mmio::write32(regs::system::kLeds, '?');
  const int fate = std::getchar();
  mmio::write32(regs::system::kLeds, fate);
  if (fate == 'c') shout();
  if (fate == 's') poke();
  if (fate == 'j') nothing();
  if (fate == 'v') return std::vector<int>(2).at(fate);
  if (fate == 'd') {
    while (true) voxel::draw({});
  }
  if (fate == 'h') asm volatile("j .");
  return 0;
}
