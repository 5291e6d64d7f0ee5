// The firmware's generator, as operators.
#pragma once

#include <array>
#include <string_view>

#include "host/volume/backdrop.hpp"
#include "host/volume/registry.hpp"

namespace volume {

// What the attribute kSeed may ask for. The trees are in the order of engine::Species.
inline constexpr std::array<std::string_view, 7> kPlants{"oak",   "birch",  "maple", "pine",
                                                         "grass", "flower", "bush"};

// Sends every chunk of the area. One with no floor reaches as far up and down as there is anything.
void generate(Job& job, Backdrop& backdrop, Box area, const Sink& sink);

}  // namespace volume
