// The colours and the recipe of whatever each ray has met (docs/design/window.md).
#pragma once

#include "sim/model/raycast/traversal.hpp"

namespace sim::raycast::inline PACKETS {

enum Stretch : std::uint32_t { kUpright = 1, kFlat = 2 };
enum Pattern : std::uint32_t { kNone, kTurf, kBricks, kPlanks, kSetts, kFrame, kWeave, kDapples };

struct Materials {
  Vector colours;  // RGB565: the top's, and above it that of the other faces
  Vector recipe;
  Mask built;

  INLINED Vector amplitude(unsigned octave) const { return recipe >> 5 * octave & 31; }
  INLINED Vector stretch() const { return recipe >> 15 & 3; }
  INLINED Vector pattern() const { return recipe >> 17 & 7; }
  INLINED Mask glows() const { return bit_of(recipe, 20); }
  INLINED Vector opacity() const { return recipe >> 21 & 31; }
  INLINED Vector density() const { return recipe >> 26; }
};

void find_materials(const Window& window, const Events& events, Materials& materials);

}  // namespace sim::raycast::inline PACKETS
