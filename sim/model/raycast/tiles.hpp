// Draws a frame tile by tile, in bands that threads may share out.
#pragma once

#include <functional>

#include "sim/model/raycast/raycast_model.hpp"

namespace sim::raycast {

inline constexpr unsigned kBandRows = 8;

// Draws the band from row `top` down, and adds to the counts.
using BandPainter = std::function<void(unsigned top, Picture& picture, FrameCounts& counts)>;

// One for each size of packet (packet.hpp). `ram` must outlive the result.
inline namespace narrow {
BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram);
}
inline namespace wide {
BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram);
}

}  // namespace sim::raycast
