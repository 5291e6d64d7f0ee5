// Rays in the raycaster's number formats, and the set-up that makes them from directions.
// docs/design/raycaster.md explains the arithmetic; rtl/raycast/types/ray_pkg.sv has the same
// formats.
#pragma once

#include <cstdint>

#include "sim/model/raycast/packet.hpp"
#include "sim/model/raycast/settings.hpp"

namespace sim::raycast::inline PACKETS {

// Distances along a ray are in 1/1024 block. From here on they lie beyond every view.
inline constexpr std::uint32_t kFar = 1U << 21;

// Directions just under 1 long.
struct Headings {
  Triple negative;
  Triple advance;  // blocks along the axis for each block along the ray, Q0.18
  Vector scale;    // what the direction was multiplied by, Q1.12
};

// How finely a length is measured before it is scaled to 1: the rows of the table of factors.
enum class Precision : std::uint8_t { kCoarse = 10, kFine = 12 };

// `magnitude` is Q1.17. The direction is 1 to 2 long for kCoarse, and 0.5 to 2 for kFine.
void normalize(const Triple& magnitude, Precision precision, Headings& headings);

struct Rays {
  static constexpr std::uint32_t kLeastSteep = 1U << 14;
  static constexpr std::uint32_t kLeastShallow = 1U << 6;

  Triple negative;
  Triple advance;  // 0: parallel to the axis's planes
  Triple stride;   // just under 1 / advance: Q4.14 from kLeastSteep on, else Q12.6
};

void set_up(const Headings& headings, Rays& rays);

// Through these pixels.
void aim(const Settings& settings, const Vector& x, const Vector& y, Headings& headings);

}  // namespace sim::raycast::inline PACKETS
