#include "host/volume/formats/mesh/material.hpp"

#include <cmath>

#include "engine/content/blocks.hpp"
#include "host/volume/colours.hpp"

namespace volume::mesh {
namespace {

int pixel_at(double along, int count, Wrap wrap) {
  if (!std::isfinite(along)) return 0;
  if (wrap == Wrap::kRepeat) along -= std::floor(along);
  if (wrap == Wrap::kMirror) along = std::abs(along - 2 * std::round(along / 2));
  return static_cast<int>(std::clamp(along * count, 0.0, count - 1.0));
}

}  // namespace

Real3 linear_of(const Real3& srgb) {
  return {to_linear(srgb.x), to_linear(srgb.y), to_linear(srgb.z)};
}

Texel Map::at(const Coordinates& coordinates) const {
  const auto [u, v] = coordinates.at(slot);
  const int x = pixel_at(origin.u + u * along_u.u + v * along_v.u, picture->width(), wrap_u);
  const int y = pixel_at(origin.v + u * along_u.v + v * along_v.v, picture->height(), wrap_v);
  Texel texel = picture->at(x, from_bottom ? picture->height() - 1 - y : y);
  texel.rgb = texel.rgb * gain + Real3{base, base, base};
  return texel;
}

bool Material::glows(const Real3& emitted) const { return brightest(emitted) >= least_glow; }

Shade shade(const Material& material, Colour colour, const Coordinates* coordinates,
            bool heed_alpha) {
  const auto has = [&](const Map& map) { return map && coordinates != nullptr; };
  Real3 pattern{1, 1, 1};
  if (has(material.colour_map)) {
    const Texel texel = material.colour_map.at(*coordinates);
    pattern = linear_of(texel.rgb);
    colour.rgb = material.map_replaces_colour ? pattern : times(colour.rgb, pattern);
    if (!material.opacity_map) colour.alpha *= texel.alpha;
  }
  if (has(material.opacity_map)) {
    const Texel texel = material.opacity_map.at(*coordinates), &weights = material.opacity_weights;
    colour.alpha *= dot(texel.rgb, weights.rgb) + texel.alpha * weights.alpha;
  }
  double transmission = material.transmission;
  if (has(material.transmission_map)) {
    transmission *= material.transmission_map.at(*coordinates).rgb.x;
  }

  const Alpha mode = heed_alpha ? material.alpha : Alpha::kIgnored;
  if ((mode == Alpha::kCutOut && colour.alpha < material.cutoff) ||
      (mode == Alpha::kBlended && colour.alpha < kFaintest)) {
    return {engine::kAir, {}};
  }

  if (material.glows_all_over()) {
    const Real3 light = material.emission * (1 / std::max(brightest(material.emission), 1.0));
    const bool replaced = has(material.colour_map) && material.map_replaces_colour;
    return {engine::blocks::kLamp, replaced ? pattern : times(light, pattern)};
  }
  if (has(material.emission_map)) {
    const Real3 light =
        times(material.emission, linear_of(material.emission_map.at(*coordinates).rgb));
    if (material.glows(light)) {
      return {engine::blocks::kLamp, light * (1 / std::max(brightest(light), 1.0))};
    }
    // A model with baked light may have no other colour.
    colour.rgb = greatest(colour.rgb, light);
  }
  const bool clear = (mode == Alpha::kBlended && colour.alpha < kLeastOpaque) || transmission > 0.5;
  return {clear ? engine::blocks::kGlass : engine::blocks::kPlaster, colour.rgb};
}

}  // namespace volume::mesh
