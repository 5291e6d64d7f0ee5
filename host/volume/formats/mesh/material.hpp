// What a surface looks like, in terms that serve every format of mesh.
#pragma once

#include <array>
#include <cstdint>

#include "engine/content/content.hpp"
#include "host/volume/formats/mesh/picture.hpp"

namespace volume::mesh {

// Linear, and from 0 to 1.
struct Colour {
  Real3 rgb{1, 1, 1};
  double alpha = 1;
};

Real3 linear_of(const Real3& srgb);
inline Real3 times(const Real3& a, const Real3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline double brightest(const Real3& rgb) { return std::max({rgb.x, rgb.y, rgb.z}); }
// For a file that gives no colour.
inline constexpr Real3 kPlainGrey{0.7, 0.7, 0.7};  // sRGB

struct Uv {
  double u = 0, v = 0;
};
// Each of a material's maps may have coordinates of its own.
using Coordinates = std::array<Uv, 3>;

enum class Wrap : std::uint8_t { kRepeat, kMirror, kClamp };

// A picture, and how it lies on a surface.
struct Map {
  const Picture* picture = nullptr;
  std::size_t slot = 0;  // of the coordinates
  // The place in the picture is origin + u * along_u + v * along_v, from 0 to 1.
  Uv origin{}, along_u{1, 0}, along_v{0, 1};
  bool from_bottom = false;
  Wrap wrap_u = Wrap::kRepeat, wrap_v = Wrap::kRepeat;
  double base = 0, gain = 1;  // what becomes of the picture's red, green and blue

  explicit operator bool() const { return picture != nullptr; }
  Texel at(const Coordinates& coordinates) const;
};

enum class Alpha : std::uint8_t { kIgnored, kCutOut, kBlended };
// A blended surface is air below the first alpha, and glass below the second.
inline constexpr double kFaintest = 0.02, kLeastOpaque = 0.9;

struct Material {
  Colour colour;  // readers give it to the corners
  Map colour_map;
  bool map_replaces_colour = true;  // or else they multiply

  Alpha alpha = Alpha::kBlended;
  double cutoff = 0.5;
  // Its weighted channels take the place of the colour map's alpha.
  Map opacity_map;
  Texel opacity_weights{{}, 1};

  Real3 emission;  // linear
  Map emission_map;
  double least_glow = 0.5;  // the emission that makes a lamp

  double transmission = 0;
  Map transmission_map;  // in its red

  bool glows(const Real3& emitted) const;
  bool glows_all_over() const { return !emission_map && glows(emission); }
  bool has_mapped_holes() const {
    return alpha != Alpha::kIgnored &&
           (opacity_map || (colour_map && colour_map.picture->translucent()));
  }
};

struct Shade {
  engine::Block base;  // air, glass, a lamp or plaster
  Real3 rgb;           // linear
};

// At a point that has this colour. It has no coordinates if they are null.
Shade shade(const Material& material, Colour colour, const Coordinates* coordinates,
            bool heed_alpha);

}  // namespace volume::mesh
