// Water and lava that have flowed. A cell's block type says how, so they need no other state.
#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/content/blocks.hpp"

namespace engine {

// What a cell holds of either.
struct Liquid {
  // Levels 1 to 7 are those of a *stream*, which is so many eighths of a block deep.
  static constexpr int kFull = 8;
  static constexpr int kFalling = 8;
  static constexpr int kPooled = 9;  // water that has filled a basin
  static constexpr int kStill = 10;  // generated, imported or placed. It never runs out

  Fluid fluid = Fluid::kNone;
  std::uint8_t level = 0;

  constexpr int depth() const { return std::min<int>(level, kFull); }
  constexpr bool is_water() const { return fluid == Fluid::kWater; }
  constexpr bool is_flowing() const { return level != 0 && level <= kFalling; }
  friend bool operator==(const Liquid&, const Liquid&) = default;
};

// A shade for each level. World files store these numbers.
inline constexpr Shades kFlowedWater{224, Liquid::kPooled};
inline constexpr Shades kFlowedLava{kFlowedWater.end(), Liquid::kFalling};
static_assert(kFlowedWater.first >= kBuiltInTypes);

constexpr bool has_flowed(Block block) {
  return block >= kFlowedWater.first && block < kFlowedLava.end();
}
constexpr bool is_lava(Block block) {
  return type_of(block) == blocks::kLava || kFlowedLava.has(block);
}
// These two are for a block that has flowed. The first is the type that it looks like.
constexpr Block still_type_of(Block block) {
  return kFlowedWater.has(block) ? blocks::kWater : blocks::kLava;
}
constexpr Liquid flowed_liquid(Block block) {
  const bool is_water = kFlowedWater.has(block);
  return {is_water ? Fluid::kWater : Fluid::kLava,
          static_cast<std::uint8_t>(block + 1 - (is_water ? kFlowedWater : kFlowedLava).first)};
}
// For any that is not still.
constexpr Block block_of(Liquid liquid) {
  if (liquid.fluid == Fluid::kNone) return kAir;
  return (liquid.is_water() ? kFlowedWater : kFlowedLava).shade(liquid.level - 1);
}
// In eighths. Any block but a stream is full.
constexpr int depth_of(Block block) {
  return has_flowed(block) ? flowed_liquid(block).depth() : Liquid::kFull;
}

}  // namespace engine
