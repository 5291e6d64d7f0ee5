// What Minecraft has for the game's own blocks, where likeness alone would not find it.
#pragma once

#include <optional>
#include <string_view>

#include "host/volume/formats/minecraft/state_text.hpp"
#include "host/volume/volume.hpp"

namespace volume::minecraft {

// For streams, saplings and the machines that are not imported as working ones.
std::optional<StateText> counterpart_of(const Cell& cell, const Legend& legend);

// The name of the type that Minecraft's block for this one is imported as; or else its own.
std::string_view minecrafts_type_name(Block block, const Legend& legend);

}  // namespace volume::minecraft
