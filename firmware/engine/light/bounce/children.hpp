// Sets of a node's 4 x 4 x 4 children, with a bit for each in the order of morton().
#pragma once

#include <array>
#include <cstdint>

#include "engine/light/cell_bits.hpp"
#include "engine/render/encoder.hpp"

namespace engine::light {

using Children = std::uint64_t;

// x, y and z, where the axis is a number.
using Triple = std::array<int, 3>;

constexpr unsigned axis_of(unsigned face) { return face / 2; }
constexpr int sign_of(unsigned face) { return face % 2 != 0 ? 1 : -1; }
constexpr Triple stepped(Triple from, unsigned face, int steps = 1) {
  from[axis_of(face)] += sign_of(face) * steps;
  return from;
}
// The four faces round one: back and on along its first axis, then along its second.
constexpr unsigned side_of(unsigned face, unsigned side) {
  const unsigned beyond = (face & ~1U) + 2 + side;
  return beyond < kFaceCount ? beyond : beyond - kFaceCount;
}

// What each coordinate in a chunk adds to cell_number(), by axis.
inline constexpr auto kNumberAlong = [] {
  std::array<std::array<std::uint16_t, kChunkSide>, 3> numbers{};
  for (int along = 0; along < kChunkSide; ++along) {
    numbers[0][along] = static_cast<std::uint16_t>(cell_number({along, 0, 0}));
    numbers[1][along] = static_cast<std::uint16_t>(cell_number({0, along, 0}));
    numbers[2][along] = static_cast<std::uint16_t>(cell_number({0, 0, along}));
  }
  return numbers;
}();
constexpr unsigned number_of(const Triple& cell) {
  return kNumberAlong[0][cell[0] & 15] | kNumberAlong[1][cell[1] & 15] |
         kNumberAlong[2][cell[2] & 15];
}
constexpr Triple place_of(unsigned child) {
  const auto along = [child](unsigned bit) {
    return static_cast<int>((child >> bit & 1) | (child >> (bit + 2) & 2));
  };
  return {along(0), along(2), along(1)};
}

constexpr bool has(Children set, unsigned child) {
  return (static_cast<std::uint32_t>(child < 32 ? set : set >> 32) >> child % 32 & 1) != 0;
}

struct Axis {
  unsigned stride;      // from a child to the next in its octant
  Children odd, upper;  // those with each bit of the coordinate
};
inline constexpr std::array<Axis, 3> kAxes{{{1, 0xAAAA'AAAA'AAAA'AAAA, 0xFF00'FF00'FF00'FF00},
                                            {4, 0xF0F0'F0F0'F0F0'F0F0, 0xFFFF'FFFF'0000'0000},
                                            {2, 0xCCCC'CCCC'CCCC'CCCC, 0xFFFF'0000'FFFF'0000}}};

// One step towards a face. These two are quick only if that is a constant.
[[gnu::always_inline]] constexpr Children moved(Children set, unsigned face) {
  const auto& [stride, odd, upper] = kAxes[axis_of(face)];
  return sign_of(face) > 0 ? (set & ~odd) << stride | (set & odd & ~upper) << 7 * stride
                           : (set & odd) >> stride | (set & ~odd & upper) >> 7 * stride;
}
// Those that the step takes out of the node, as children of the next.
[[gnu::always_inline]] constexpr Children moved_out(Children set, unsigned face) {
  const auto& [stride, odd, upper] = kAxes[axis_of(face)];
  return sign_of(face) > 0 ? (set & odd & upper) >> 9 * stride
                           : (set & ~odd & ~upper) << 9 * stride;
}

// Those whose kind has this bit.
Children with_bit(const Node& node, unsigned bit);
// All of `room` that can be reached from `seeds` without leaving it.
Children reached_from(Children seeds, Children room);
// moved_out() for any face.
Children across(Children set, unsigned face);
// One of the nearest to the node's middle. The set must have some.
unsigned most_central(Children set);

}  // namespace engine::light
