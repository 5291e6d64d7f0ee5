// Finds how far all the rays of a tile surely go through nothing, so that they may start there:
// docs/design/raycaster.md. This counts passes as rtl/raycast/beam does.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

// One ray for each corner of the box round a tile's directions.
inline constexpr unsigned kBeamRays = 8;
inline constexpr unsigned kBeamsInAFlock = kFlockPackets * kPacketRays / kBeamRays;

// A direction's part along one axis, in 2^-12 and so that the numbers are in the parts' order.
INLINED Vector rank_of(const Headings& headings, unsigned axis) {
  return ((headings.advance[axis] >> 6 | 1 << 12) ^ headings.negative[axis]) & 8191;
}

struct Beam {
  std::array<std::uint32_t, 3> least, greatest;  // of the tile's ranks

  // Where its rays start, as in a Course.
  std::uint32_t ring = 0, start = 0;
  std::uint32_t passes = 0;
};

// Up to kBeamsInAFlock of them.
void trace_beams(const Settings& settings, const Space& space, std::span<Beam> beams);

}  // namespace sim::raycast::inline PACKETS
