// A ray in the raycaster's number formats, and the set-up that makes one from a direction.
// docs/raycaster.md explains the arithmetic; rtl/raycast/ray_pkg.sv has the same formats.
#pragma once

#include <array>
#include <cstdint>

#include "sim/raycast/raycast_model.hpp"

namespace sim::raycast {

inline constexpr unsigned kX = 0, kY = 1, kZ = 2;

// Distances along a ray are in 1/1024 block. From here on they lie beyond every view.
inline constexpr std::uint32_t kFar = 1U << 20;

// Each component is signed, and 2^30 is 1.
using Direction = std::array<std::int32_t, 3>;

// A ray's progress along one axis.
struct Slope {
  static constexpr std::uint32_t kLeastSteep = 1U << 14;
  static constexpr std::uint32_t kLeastShallow = 1U << 6;

  bool negative;
  std::uint32_t advance;  // blocks along the axis for each block along the ray, Q0.18; 0: parallel
  std::uint32_t stride;   // just under 1 / advance: Q4.14 if steep, else Q12.6

  bool steep() const { return advance >= kLeastSteep; }
};

using Ray = std::array<Slope, 3>;

Direction pixel_direction(const Registers& registers, unsigned x, unsigned y);

Ray set_up_ray(const Direction& direction);

}  // namespace sim::raycast
