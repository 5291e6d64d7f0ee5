// Colours as 0xRRGGBB in sRGB, and how to make do with fewer of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/content/content.hpp"
#include "host/volume/geometry.hpp"

namespace volume {

// Between sRGB and linear light, each from 0 to 1.
double to_linear(double srgb);
double to_srgb(double linear);

// Björn Ottosson's Oklab, where equal steps look about equal and black is 1 from white.
Real3 to_oklab(std::uint32_t rgb);
// Squared, in Oklab.
double colour_distance(std::uint32_t a, std::uint32_t b);

// A colour on a kind of surface. Swatches of different kinds are merged only as a last resort.
struct Swatch {
  std::uint32_t rgb = 0;
  int kind = 0;
  double weight = 1;  // how many cells have it
};

struct Quantised {
  std::vector<Swatch> palette;
  std::vector<std::uint32_t> places;  // of each given swatch, in the palette
};

// Chooses at most `most` swatches. If there are no more than that, the palette is the swatches.
Quantised quantise(std::span<const Swatch> swatches, std::size_t most);

}  // namespace volume
