#include "sim/model/raycast/shader.hpp"

#include "sim/model/raycast/colour.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

constexpr std::uint32_t kInsideLight = 64;  // of a block seen from within
constexpr std::uint32_t kWhole = 256;
constexpr std::uint32_t kFarthest = (1U << 18) - 1;
constexpr std::uint32_t kSunDisc =
    168;  // the sun's nearness at its edge, 2 degrees from its middle

// 0 to 15, fixed for each cell and unrelated between neighbours.
INLINED Vector speckle(const Events& events) {
  const auto shuffle = [](const Vector& n) INLINED_LAMBDA {
    return select(bit_of(n, 3), all(0x6B1E'4D08), all(0xF3A9'52C7)) >> (n & 7) * 4 & 15;
  };
  const Cells cell = cells_at(events.texel, events.ring);
  return shuffle(shuffle(shuffle(cell.x ^ cell.z >> 4) ^ cell.z) ^ cell.y ^ cell.x >> 4);
}

INLINED Vector face_light(const Settings& settings, const Events& events) {
  Triple light;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    light[axis] = select(events.positive, all(settings.positive_light[axis]),
                         all(settings.negative_light[axis]));
  }
  const Vector level = select(events.has_face(), events.normal(light), all(kInsideLight));
  return settings.textures ? level : not_negative(level - 2 * speckle(events));
}

// 32 more for each halving of the angle to the sun, from 0 at a right angle.
INLINED Vector sun_nearness(const Settings& settings, const Headings& headings) {
  if (!settings.daylight) return Vector{};
  Vector chord_squared{};
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Mask opposed = headings.negative[axis] ^ all_if(settings.sun_negative[axis]);
    const Vector apart =
        negated_if(opposed, headings.advance[axis] >> 6) - (settings.sun[axis] >> 6);
    chord_squared += apart * apart;
  }
  return not_negative(240 - logarithm(chord_squared >> 10));
}

// The sky that water and glass mirror at a grazing angle, in 256ths.
INLINED Vector sheen_at(const Vector& cosine) {
  const Vector grazing = 31 - (cosine >> 3), squared = grazing * grazing;
  return squared * squared >> 13;
}

// In thirds of white, by a hash of the direction. One in eight is bright, and half are faint.
INLINED Vector star_along(const Settings& settings, const Headings& headings) {
  const auto cosine = [&](unsigned axis) INLINED_LAMBDA { return headings.advance[axis] >> 10; };
  Vector a = 0xB400 | (headings.negative[kZ] & 512) | (headings.negative[kX] & 256) | cosine(kZ);
  Vector b = cosine(kY) << 8 | cosine(kX);
  for (unsigned round = 0; round < 5; ++round) {
    a = ((a << 9 | a >> 7) + b) & 0xFFFF;
    b = ((b << 2 | b >> 14) ^ a) & 0xFFFF;
  }
  return (1 - bit_of(b, 10) - equal(b >> 8 & 7, 7)) & less(a, settings.stars);
}

INLINED Vector fog_at(const Settings& settings, const Vector& distance) {
  return not_negative((distance >> 5) - 4 * settings.fog_start) * settings.fog_density >> 10;
}

INLINED Triple sky_along(const Settings& settings, const Headings& headings, const Mask& is_open) {
  const Vector elevation = headings.advance[kY] >> 10 & ~headings.negative[kY];
  const Vector nearness = sun_nearness(settings, headings);
  const Vector halo = at_most(nearness * nearness >> 7, 255);
  const Mask is_above = is_open & ~equal(elevation, 0);
  Vector shine = is_above & ~less(nearness, kSunDisc);
  if (settings.stars != 0 && any(is_above))
    shine |= star_along(settings, headings) * 0x55 & is_above;
  Triple sky;
#pragma GCC unroll 3
  for (unsigned channel = 0; channel < 3; ++channel) {
    const Vector air =
        blend(all(settings.horizon[channel]), all(settings.zenith[channel]), elevation);
    sky[channel] = (blend(air, all(settings.glow[channel]), halo) | shine) & 255;
  }
  return sky;
}

INLINED void start_in_murk(const Settings& settings, const Mask& murky, Layers& layers) {
  layers.density = select(murky, all(settings.murk_density), layers.density);
#pragma GCC unroll 3
  for (unsigned channel = 0; channel < 3; ++channel) {
    const Vector level = level_of(all(settings.murk_colour), channel);
    layers.medium[channel] = select(murky, level, layers.medium[channel]);
  }
}

}  // namespace

FOR_EACH_CPU void shade(const Settings& settings, const Headings& headings, const BoxPixels& boxes,
                        const Fragments& fragments, Layers& layers) {
  const auto& [events, materials, texels, occlusion, lights, stored, rounding] = fragments;
  const Mask ends = events.escapes | events.hits;
  const Vector reached = select(events.escapes, all(kFarthest), events.distance);
  const Mask hidden = boxes.hides(reached, headings.scale);
  const Vector distance = select(hidden, boxes.distance >> 1, reached);
  const Mask shows_sky = events.escapes & ~hidden;

  // The medium that the ray has come through takes its share, and the ray's end takes the rest.
  if (any(events.murky)) start_in_murk(settings, events.murky, layers);
  const Vector depth = not_negative(least(distance >> 3, events.left) - layers.entered);
  const Vector opacity = at_most(layers.opacity + (depth * layers.density >> 4), kWhole);
  const Vector medium_share = layers.transmitted * opacity >> 8 & (ends | events.enters);
  layers.transmitted -= medium_share;
  const Vector own_share = layers.transmitted & ends;
  const auto add = [&](unsigned channel, const Vector& colour) INLINED_LAMBDA {
    layers.colour[channel] += (medium_share * layers.medium[channel] + own_share * colour) >> 8;
    layers.medium[channel] = colour;
  };

  if (!any(events.has_material() | (hidden & events.escapes))) {
    const Triple sky = sky_along(settings, headings, shows_sky);
    for (unsigned channel = 0; channel < 3; ++channel) add(channel, sky[channel]);
    return;
  }

  // A box comes with its light.
  const Vector top = select(hidden, boxes.colour, materials.colours);
  const Vector side = select(hidden, boxes.colour, materials.colours >> 16);
  const Mask unlit = hidden | (materials.glows() & all_if(settings.daylight));
  const Vector exposure = kWhole - (occlusion & ~unlit & ~rounding.applies);
  const Vector gain = select(hidden, boxes.gain, texels.gain * exposure >> 8);
  Vector face = face_light(settings, events), sun = lights.sun;
  Vector sheen = sheen_at(events.normal(headings.advance) >> 10) & events.enters & ~hidden;
  if (settings.normals) {
    face = select(rounding.applies, rounding.sky, face);
    sun = select(rounding.applies, rounding.sun, sun);
  }
  if (stored.is_sheltered) {
    const Vector share = stored.sky_share();
    face = face * share >> 7;
    const Mask is_traced = all_if(settings.shadows && !settings.lamp_casts) & ~rounding.applies;
    sun = select(is_traced, sun, sun * share >> 7);
    sheen >>= 3 - (stored.sky >> 5 & 3);
  }
  const Vector fog =
      select(shows_sky, all(kWhole), at_most(fog_at(settings, distance) + sheen, 256));
  const Triple sky = any(~is_zero(fog)) ? sky_along(settings, headings, shows_sky) : Triple{};

#pragma GCC unroll 3
  for (unsigned channel = 0; channel < 3; ++channel) {
    Vector light = face;
    if (settings.daylight) {
      light = (settings.ambient[channel] * face + 2 * settings.sunlight[channel] * sun) >> 8;
    }
    // Lamps fill the light up to full and no further, so they burn nothing out.
    if (settings.lamp || stored.has_lamps) {
      Vector lamps = settings.lamplight[channel] * lights.lamp >> 7;
      if (stored.has_lamps) lamps += stored.lamps[channel];
      light = most(light, at_most(light + lamps, kWhole));
    }
    light = select(unlit, all(kWhole), light) * gain >> 8;
    const Vector level = blend(level_of(side, channel), level_of(top, channel), texels.top_weight);
    add(channel, blend(at_most(level * light >> 8, 255), sky[channel], fog));
  }

  const Vector surface = not_negative(8 * materials.opacity() + texels.gain - kWhole + sheen);
  layers.opacity = at_most(surface, 255) & ~hidden;
  layers.density = materials.density() & ~hidden;
  layers.entered = distance >> 3;
}

FOR_EACH_CPU void dither(const Settings& settings, const Layers& layers, const Vector& x,
                         const Vector& y, Vector& pixels) {
  const Vector threshold = dither_threshold(x, y) & all_if(!settings.banded);
  pixels = Vector{};
#pragma GCC unroll 3
  for (unsigned channel = 0; channel < 3; ++channel) {
    const Vector level = layers.colour[channel] + (threshold >> (kBits[channel] - 4));
    pixels |= at_most(level, 255) >> (8 - kBits[channel]) << kLowBit[channel];
  }
}

}  // namespace sim::raycast::inline PACKETS
