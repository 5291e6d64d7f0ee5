// Turns what rays meet into pixels: light, fog and sky, layers of water and glass, and dither.
// docs/design/effects.md has the formulas.
#pragma once

#include "sim/model/raycast/boxes.hpp"
#include "sim/model/raycast/cell_light.hpp"
#include "sim/model/raycast/lighting.hpp"
#include "sim/model/raycast/normals.hpp"
#include "sim/model/raycast/texture.hpp"

namespace sim::raycast::inline PACKETS {

// All that has been found out about one event of each ray.
struct Fragments {
  Events events;
  Materials materials;
  Texels texels;
  Vector occlusion;
  Lights lights;
  CellLight stored;
  Rounding rounding;
};

// What each ray has gathered so far, from front to back.
struct Layers {
  Triple colour{};
  Vector transmitted = all(256);
  // The water or glass that the ray is in, which counts once its depth is known.
  Triple medium{};
  Vector opacity{}, density{}, entered{};
};

void shade(const Settings& settings, const Headings& headings, const BoxPixels& boxes,
           const Fragments& fragments, Layers& layers);

// RGB565.
void dither(const Settings& settings, const Layers& layers, const Vector& x, const Vector& y,
            Vector& pixels);

}  // namespace sim::raycast::inline PACKETS
