// Files that the build puts inside the program.
#pragma once

#include <cstdint>
#include <span>

// Defines `std::span<const std::uint8_t> name()`, which gives the bytes of the file at `path`, a
// string literal. The assembler reads the file, so its object must depend on it in the makefile.
#define EMBED_FILE(name, path)                                                \
  asm(".pushsection .rodata\n" #name "_begin:\n.incbin \"" path "\"\n" #name  \
      "_end:\n.popsection");                                                  \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t name##_begin[]; \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t name##_end[];   \
  std::span<const std::uint8_t> name() { return {&name##_begin[0], &name##_end[0]}; }
