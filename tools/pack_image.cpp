// Packs a linked program for the flash, as `voxbeam upload` does. The build cannot ask voxbeam
// itself, which holds the game.
#include <cstdio>
#include <exception>
#include <fstream>

#include "host/board/image_packing.hpp"
#include "sim/elf.hpp"

int main(int count, char** arguments) try {
  if (count != 3) {
    std::fputs("Usage: pack_image PROGRAM.elf IMAGE.img\n", stderr);
    return 2;
  }
  const auto image = host::board::pack_image(sim::read_elf(arguments[1]), arguments[1]);
  std::ofstream file(arguments[2], std::ios::binary);
  file.write(reinterpret_cast<const char*>(image.data()), std::ssize(image));
  file.close();
  if (!file) std::perror(arguments[2]);
  return file ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
