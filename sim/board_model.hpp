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
  unsigned usb_sockets = 1;
  bool sound = true;
  bool pad = false;
  std::uint32_t ray_hz = regs::kRayHz;
  unsigned sdram_row_bits = 13;
  unsigned sdram_column_bits = 9;
  unsigned sdram_data_bits = 16;

  // As system.board.
  constexpr std::uint32_t board_register() const {
    namespace s = regs::system;
    return s::kBoardFewButtons.put(few_buttons) | s::kBoardUsbPorts.put(usb_sockets) |
           s::kBoardSound.put(sound) | s::kBoardPad.put(pad);
  }

  // As the raycaster's register of that name.
  constexpr std::uint32_t fitted() const {
    namespace r = regs::raycaster;
    const std::uint32_t wanted = effects ? (2 * r::kEffectsNormals.mask - 1) & ~without : 0;
    return wanted & ~r::kEffectsPlainLight.put(r::kEffectsLight.get(wanted));
  }
  constexpr bool has(regs::Field effect) const { return effect.get(fitted()) != 0; }
  constexpr bool has_beams() const { return pace == 1; }

  // For the registers after `effects`.
  constexpr bool serves_an_effect(std::uint32_t at) const {
    namespace r = regs::raycaster;
    if (at <= r::kLampFade || at == r::kStars) return has(r::kEffectsDaylight);
    if (at == r::kMurk) return has(r::kEffectsWater);
    if (at == r::kSharpness) return has(r::kEffectsTextures);
    if (at == r::kShadowCut) return has(r::kEffectsShadows);
    if (at <= r::kOutlineZ) return has(r::kEffectsOutline);
    if (at <= r::kDesignCells) return has(r::kEffectsCustoms);
    if (at <= r::kBoxCount) return has(r::kEffectsBoxes);
    if (at == r::kNormalTable) return has(r::kEffectsNormals);
    return has(r::kEffectsLight) || has(r::kEffectsPlainLight);
  }

  // The bits of a register that it keeps.
  constexpr std::uint32_t bits_of(const regs::Register& entry) const {
    namespace r = regs::raycaster;
    const std::uint32_t at = entry.address;
    if (at == regs::usb::kPorts) return ((1U << usb_sockets) - 1) * 0x11;
    if (at == r::kEffects) return fitted();
    if (at > r::kEffects && at <= r::kStars && !serves_an_effect(at)) return 0;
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
