// The square root of a whole number, rounded down.
#pragma once

namespace engine {

constexpr unsigned square_root(unsigned number) {
  unsigned root = 0;
  for (unsigned bit = number >> 16 != 0 ? 1U << 30 : 1U << 14; bit != 0; bit >>= 2) {
    const unsigned trial = root + bit;
    root >>= 1;
    if (number < trial) continue;
    number -= trial;
    root += bit;
  }
  return root;
}
static_assert(square_root(65535) == 255 && square_root(65536) == 256 && square_root(~0U) == 65535);

}  // namespace engine
