#include "sim/model/raycast/texture.hpp"

namespace sim::raycast::inline PACKETS {
namespace {

constexpr unsigned kOctaves = 3;
constexpr std::array<std::uint32_t, 3> kAxisFactors{0x2'779B, 0x3'0AB9, 0x1'D34F};
constexpr std::array<std::uint32_t, kOctaves> kOctaveSalts{0x0000, 0x5A3C, 0xC6A5};
constexpr std::uint32_t kOutlineGain = 48, kHighlight = 64;

constexpr std::uint32_t kNoiseMask = (1U << 14) - 1;  // it repeats after so many texels

// 2 to 254, from three 6-bit parts of the key. A product so small needs no multiplier block.
INLINED Vector scramble(const Vector& key) {
  return (((key >> 12) * (key >> 6) + key) & 63) << 2 | 2;
}

// Smooth noise from 0 to 255, with lattice points 2^spacing texels apart.
INLINED Vector noise(const Triple& texel, const Triple& spacing, const Vector& salt) {
  Triple low, high, weight;
#pragma GCC unroll 3
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Vector between = (all(1) << spacing[axis]) - 1;
    low[axis] = (texel[axis] & ~between & kNoiseMask) * kAxisFactors[axis] >> 6;
    high[axis] = (((texel[axis] | between) + 1) & kNoiseMask) * kAxisFactors[axis] >> 6;
    weight[axis] = tabulated(texel[axis] << 4 >> spacing[axis], [](Vector n) INLINED_LAMBDA {
      const Vector fraction = n & 15;
      const Vector smoothstep = (fraction * fraction * (48 - 2 * fraction) + 128) >> 8;
      return at_most(smoothstep, 15) << 4;
    });
  }
  if (!any(~is_zero(weight[kX] | weight[kY] | weight[kZ])))
    return scramble(salt ^ low[kX] ^ low[kY] ^ low[kZ]);
  const auto along_x = [&](const Vector& key) INLINED_LAMBDA {
    return blend(scramble(key ^ low[kX]), scramble(key ^ high[kX]), weight[kX]);
  };
  const auto along_y = [&](const Vector& key) INLINED_LAMBDA {
    return blend(along_x(key ^ low[kY]), along_x(key ^ high[kY]), weight[kY]);
  };
  return blend(along_y(salt ^ low[kZ]), along_y(salt ^ high[kZ]), weight[kZ]);
}

// Of a built block's noise. A step to any neighbour changes a low bit of one of scramble()'s
// factors.
INLINED Vector origin_of(const Triple& texel) {
  const Vector x = texel[kX] >> 3, y = texel[kY] >> 3, z = texel[kZ] >> 3;
  return ((x ^ y) & 63) << 12 | ((z ^ y) & 63) << 6 | ((y ^ (x >> 6 & 31) ^ z >> 6 << 1) & 63);
}

// What a pattern adds to the gain. Each has a mean of 0, so fading it leaves the colour as it is.
INLINED Vector relief(const Vector& pattern, const Vector& u, const Vector& v,
                      const Vector& grain) {
  const auto lines = [&](Pattern which, const Mask& on_line, int line,
                         int elsewhere) INLINED_LAMBDA {
    return equal(pattern, which) & select(on_line, all(line), all(elsewhere));
  };
  const Mask course = equal(v & 3, 0);
  return lines(kBricks, course | equal((u ^ (v & 4)) & 7, 0), -42, 22) |
         lines(kPlanks, course | equal((u ^ (v & 4) << 1 ^ (v & 8) >> 1) & 15, 0), -45, 19) |
         lines(kSetts, course | equal((u ^ (v & 4) >> 1) & 3, 0), -36, 28) |
         lines(kFrame, less((u + 1) & 7, 2) | less((v + 1) & 7, 2), 54, -42) |
         lines(kWeave, bit_of(u ^ v, 0), -10, 10) | lines(kDapples, less(grain, 64), -60, 20);
}

INLINED void apply_recipe(const Settings& settings, const Events& events,
                          const Materials& materials, const Headings& headings, Texels& texels) {
  const Mask wanted = events.has_face();
  const Triple& texel = events.texel;
  const Vector own_origin = materials.built & origin_of(texel);
  const Vector cosine = events.normal(headings.advance) >> 10;
  // The logarithm of the number of texels that a pixel covers.
  const Vector blur = logarithm(events.distance) + 16 - logarithm(cosine) - settings.sharpness;
  const Vector flat = materials.stretch() & all(kFlat);
  const Vector upright = (materials.stretch() & all(kUpright)) << 1;

  Vector sum{}, grain{}, sharpest{};
  for (unsigned octave = kOctaves; octave-- > 0;) {
    sharpest = at_most(not_negative(32 * octave + 16 - blur) >> 1, 16) & wanted;
    if (!any(~equal(sharpest, 0))) break;
    const Triple spacing{flat + 2 * octave, upright + 2 * octave, flat + 2 * octave};
    grain = noise(texel, spacing, own_origin ^ kOctaveSalts[octave]);
    sum += (grain - 128) * materials.amplitude(octave) * sharpest;
  }
  const Vector u = events.u(texel), v = events.v(texel);
  if (any(~is_zero(materials.pattern() * sharpest)))
    sum += relief(materials.pattern(), u, v, grain) * sharpest << 5;
  texels.gain = at_most(not_negative(256 + shift_down(sum, 9)), 511);

  // Turf hangs down a side by two texels or three, which is 80/256 of it.
  const Mask fringe = ~less((v & 7) - bit_of(grain, 7), 6);
  const Mask turf = wanted & equal(materials.pattern(), kTurf) & ~events.is_across(kY);
  texels.top_weight |= turf & (80 + select(fringe, 11 * sharpest, -5 * sharpest));
}

INLINED void apply_outline(const Settings& settings, const Events& events, Texels& texels) {
  Mask marked = events.hits & events.has_face() & equal(events.ring, 0);
  Triple on_edge;
  for (unsigned axis = 0; axis < 3; ++axis) {
    marked &= equal(events.texel[axis] >> kTexelBits & 2047, settings.outlined_block[axis]);
    on_edge[axis] = less(((events.texel[axis] << 3 | events.within[axis]) + 2) & 63, 4);
  }
  // A custom block may have nothing along its cell's edges, so it is lightened as well.
  const Vector lightened = at_most(texels.gain + (events.in_design & kHighlight), 511);
  const Mask line = events.u(on_edge) | events.v(on_edge);
  texels.gain = select(marked, select(line, all(kOutlineGain), lightened), texels.gain);
}

}  // namespace

FOR_EACH_CPU void find_texels(const Settings& settings, const Events& events,
                              const Materials& materials, const Headings& headings,
                              Texels& texels) {
  texels = {all(256), events.is_across(kY) & events.positive & 256};
  if (settings.textures) apply_recipe(settings, events, materials, headings, texels);
  if (settings.outline) apply_outline(settings, events, texels);
}

}  // namespace sim::raycast::inline PACKETS
