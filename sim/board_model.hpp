// What a program can tell of the board that it runs on.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "gen/boards.hpp"
#include "gen/regs.hpp"

namespace sim {

// The parameters of rtl/soc/soc.sv. tools/fpga/boards.mk lists them in this order.
struct BoardModel {
  std::string_view name;  // as for `make bitstream BOARD=`
  unsigned lanes = 6;
  bool effects = false;
  unsigned without = 0;  // bits of raycaster.effects
  unsigned pace = 3;
  unsigned rings = 4;
  unsigned cache_bytes = 16384;  // of each of the CPU's two
  bool compact = false;
  bool few_buttons = false;
  std::uint32_t ray_hz = regs::kRayHz;
  unsigned sdram_row_bits = 13;
  unsigned sdram_column_bits = 9;
  unsigned sdram_data_bits = 16;

  // As the raycaster's register of that name.
  constexpr std::uint32_t fitted() const {
    return effects ? (2 * regs::raycaster::kEffectsBoxes.mask - 1) & ~without : 0;
  }
  constexpr bool has(regs::Field effect) const { return effect.get(fitted()) != 0; }
  constexpr bool has_beams() const { return pace == 1; }

  // The bits of a register that it keeps.
  constexpr std::uint32_t bits_of(const regs::Register& entry) const {
    namespace r = regs::raycaster;
    const std::uint32_t at = entry.address;
    if (at == r::kEffects) return fitted();
    if (at > r::kEffects && at <= r::kBoxCount && fitted() == 0) return 0;
    if (at >= r::kAmbient && at <= r::kLampFade && !has(r::kEffectsDaylight)) return 0;
    if (at == r::kShadowCut && !has(r::kEffectsShadows)) return 0;
    if (rings > 4) return entry.mask;
    if (at == r::kMode) return entry.mask & ~r::kModeLastRing.put(4);
    return at == r::kLimits || at == r::kShadow ? entry.mask & ~1024U : entry.mask;
  }

  constexpr std::uint32_t ram_bytes() const {
    return 4 * (sdram_data_bits / 8) << (sdram_row_bits + sdram_column_bits);
  }
  constexpr std::uint64_t ray_cycles_in(std::uint64_t cpu_cycles) const {
    return cpu_cycles * (ray_hz / 1000) / (regs::kCpuHz / 1000);
  }
};

#define BOARD_MODEL(board_name, Soc, ...) BoardModel{.name = (board_name), __VA_ARGS__},
inline constexpr std::array kBoardModels{FOR_EACH_BOARD(BOARD_MODEL)};
#undef BOARD_MODEL

inline constexpr BoardModel kDefaultBoard = kBoardModels.front();

consteval BoardModel board_named(std::string_view name) {
  const auto* const board = std::ranges::find(kBoardModels, name, &BoardModel::name);
  return board != kBoardModels.end() ? *board : throw std::invalid_argument("no such board");
}

}  // namespace sim
