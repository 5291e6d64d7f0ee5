// Files that the build puts inside the program.
#pragma once

#include <cstdint>
#include <span>

// Defines `std::span<const std::uint8_t> name()`, which gives the bytes of the file that a makefile
// has as EMBEDDED_name. The program must be linked with $(call embedded,name).
#define EMBED_FILE(name)                                                      \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t name##_begin[]; \
  extern "C" [[gnu::visibility("hidden")]] const std::uint8_t name##_end[];   \
  std::span<const std::uint8_t> name() { return {&name##_begin[0], &name##_end[0]}; }
