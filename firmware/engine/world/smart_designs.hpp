// Joins two designs into a smart block, among a world's own.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/world/world.hpp"

namespace engine {

struct SmartRecipe {
  Design off;  // neither may have cells of kInherit
  Design on;
  Smart::Trigger trigger = Smart::Trigger::kUse;
  bool gives_signal = false;
  bool gives_light = false;  // the second design is made of glowing twins of its types
};

// Returns its design, or nothing if the world has no room. Whatever the world has already is used
// again.
std::optional<std::uint8_t> add_smart_design(World& world, const SmartRecipe& recipe);

}  // namespace engine
