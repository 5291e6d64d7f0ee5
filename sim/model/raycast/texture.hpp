// Each texel's share of its material's colours, from noise and a pattern (docs/design/effects.md).
#pragma once

#include "sim/model/raycast/material.hpp"

namespace sim::raycast::inline PACKETS {

struct Texels {
  Vector gain;        // multiplies the colour; Q1.8
  Vector top_weight;  // of the top's colour against the side's, 0 to 256
};

void find_texels(const Settings& settings, const Events& events, const Materials& materials,
                 const Headings& headings, Texels& texels);

}  // namespace sim::raycast::inline PACKETS
