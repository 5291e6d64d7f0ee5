// What a board's raycaster has: its registers `fitted` and `rings`.
#pragma once

#include <cstdint>

#include "engine/content/chunk.hpp"
#include "gen/regs.hpp"

namespace engine {

struct Fitted {
  std::uint32_t effects = ~0U;
  int rings = kMostRings;

  constexpr bool has(regs::Field effect) const { return effect.get(effects) != 0; }
  constexpr bool has_light() const {
    return has(regs::raycaster::kEffectsLight) || has(regs::raycaster::kEffectsPlainLight);
  }
};

}  // namespace engine
