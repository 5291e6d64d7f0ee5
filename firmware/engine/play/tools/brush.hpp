// Paints texels and puts decorations on. Each returns what the player should be told, if anything.
// If the grid stalls, call it again.
#pragma once

#include <string_view>

#include "engine/physics/walker.hpp"
#include "engine/play/aim.hpp"
#include "engine/play/bar.hpp"
#include "engine/play/tools/mason.hpp"

namespace engine {

// The texel aimed at takes the held block's type. The blast tool takes paint off.
std::string_view paint(const Walker& walker, const Item& held, Mason& mason);

// The held design joins the block, with its back to the face aimed at. The same design again, or a
// cube, takes a decoration off.
std::string_view decorate(const Aim& aim, const Bar& bar, Mason& mason);

}  // namespace engine
