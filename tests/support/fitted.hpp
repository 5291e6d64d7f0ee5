// The memory map, as this build's machines have it.
#pragma once

#include "gen/effects_setting.hpp"
#include "gen/regs.hpp"

namespace test {

constexpr std::uint32_t fitted_bits(const regs::Register& entry) {
  namespace r = regs::raycaster;
  const bool for_effects = entry.address >= r::kEffects && entry.address < r::kBase + r::kSize;
  return for_effects && !kHasEffects ? 0 : entry.mask;
}

}  // namespace test
