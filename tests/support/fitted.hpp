// The memory map, as this build's machines have it.
#pragma once

#include "gen/regs.hpp"
#include "sim/board_model.hpp"

namespace test {

constexpr std::uint32_t fitted_bits(const regs::Register& entry) {
  namespace r = regs::raycaster;
  const bool for_effects = entry.address >= r::kEffects && entry.address < r::kBase + r::kSize;
  return for_effects && !sim::kDefaultBoard.effects ? 0 : entry.mask;
}

}  // namespace test
