// Draws a frame tile by tile, in bands that threads may share out.
#pragma once

#include <functional>

#include "sim/model/raycast/raycast_model.hpp"

namespace sim::raycast {

inline constexpr unsigned kBandRows = Picture::kTileHeight;

// Draws the band from row `top` down, and counts its tiles.
using BandPainter = std::function<void(unsigned top, Picture& picture)>;

// One for each size of packet (packet.hpp). `ram` must outlive the result.
inline namespace narrow {
BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram, bool beams);
}
inline namespace wide {
BandPainter band_painter(const Registers& registers, std::span<const std::uint8_t> ram, bool beams);
}

}  // namespace sim::raycast
