// Follows rays through the window to the first cell that is not air.
//
// The answer is defined by the order in which a ray crosses the grid's planes, and does not depend
// on how much empty space each pass skips (docs/raycaster.md). This model skips as a lane does.
#pragma once

#include <array>
#include <cstdint>

#include "sim/raycast/ray.hpp"
#include "sim/raycast/window.hpp"

namespace sim::raycast {

// The axis of the last plane that a ray crossed. Of two planes equally far, X comes first.
enum Plane : std::uint32_t { kNoPlane, kPlaneX, kPlaneY, kPlaneZ };

struct Ending {
  bool hit;                // else the ray sees sky, and the rest means nothing
  Cell cell;               // wrapped to the ring's size
  Plane plane;             // kNoPlane: the eye is inside the cell
  std::uint32_t distance;  // in 1/1024 block
  std::uint32_t passes;    // that it took to get there, or to the sky
};

// Neighbouring rays take much the same path, so they are followed together in vector registers.
inline constexpr unsigned kPacketRays = 16;
using RayPacket = std::array<Ray, kPacketRays>;
using EndingPacket = std::array<Ending, kPacketRays>;

void trace(const Registers& registers, const Window& window, const RayPacket& rays,
           EndingPacket& endings);

}  // namespace sim::raycast
