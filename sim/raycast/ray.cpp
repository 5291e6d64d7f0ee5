#include "sim/raycast/ray.hpp"

#include <algorithm>

namespace sim::raycast {
namespace {

// For a squared length in Q2.8, a factor in Q0.12 that makes the length just under 1.
constexpr auto kUnitScale = [] {
  std::array<std::uint16_t, 1024> table{};
  for (std::uint64_t square = 0; square < table.size(); ++square) {
    std::uint64_t scale = 0;
    for (std::uint64_t bit = 1U << 11; bit != 0; bit >>= 1) {
      if ((scale | bit) * (scale | bit) * (square + 2) <= 1ULL << 32) scale |= bit;
    }
    table[square] = scale;
  }
  return table;
}();

}  // namespace

Direction pixel_direction(const Registers& registers, unsigned x, unsigned y) {
  namespace r = regs::raycaster;
  Direction direction{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    direction[axis] = static_cast<std::int32_t>(registers[r::kCornerX + 4 * axis] +
                                                registers[r::kRightX + 4 * axis] * x +
                                                registers[r::kDownX + 4 * axis] * y);
  }
  return direction;
}

Ray set_up_ray(const Direction& direction) {
  std::array<std::uint32_t, 3> magnitude{};  // Q1.17
  std::uint32_t square = 0;                  // Q4.12
  for (unsigned axis = 0; axis < 3; ++axis) {
    magnitude[axis] = (direction[axis] < 0 ? ~direction[axis] : direction[axis]) >> 13;
    square += std::uint64_t{magnitude[axis]} * magnitude[axis] >> 22;
  }
  const std::uint32_t scale = kUnitScale[std::min(square >> 4, 1023U)];

  Ray ray{};
  for (unsigned axis = 0; axis < 3; ++axis) {
    Slope& slope = ray[axis];
    slope.negative = direction[axis] < 0;
    const std::uint32_t advance = std::min(magnitude[axis] * scale >> 11, (1U << 18) - 1);
    if (advance < Slope::kLeastShallow) continue;
    slope.advance = advance;
    slope.stride = (slope.steep() ? 0xFFFF'FFFFU : 0xFF'FFFFU) / advance;
  }
  return ray;
}

}  // namespace sim::raycast
