// A schematic has one version of Minecraft, so a state from an older one may need a newer spelling.
#pragma once

#include <optional>

#include "host/volume/formats/minecraft/state_text.hpp"

namespace volume::minecraft {

// Between two data versions of 1.13 or later.
void upgrade(StateText& state, int from, int to);

// From before 1.13, with the name that blocks.toml gave it, to kOwnVersion. Nothing if that name is
// not one of Minecraft's.
std::optional<StateText> flattened(const StateText& old);

}  // namespace volume::minecraft
