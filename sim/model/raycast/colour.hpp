// Colours in RGB565.
#pragma once

#include <array>

#include "sim/model/raycast/packet.hpp"

namespace sim::raycast::inline PACKETS {

// Where blue, green and red are.
inline constexpr std::array<unsigned, 3> kLowBit{0, 5, 11}, kBits{5, 6, 5};

// Widened so that all ones stays all ones.
INLINED Vector level_of(const Vector& colour, unsigned channel) {
  const unsigned bits = kBits[channel];
  const Vector narrow = colour >> kLowBit[channel] & ((1 << bits) - 1);
  return narrow << (8 - bits) | narrow >> (2 * bits - 8);
}

}  // namespace sim::raycast::inline PACKETS
