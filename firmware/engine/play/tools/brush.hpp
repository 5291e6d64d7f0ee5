// Works out what paint and decorations do to a block. If the grid stalls, call it again.
#pragma once

#include <optional>
#include <string_view>

#include "engine/physics/walker.hpp"
#include "engine/play/aim.hpp"
#include "engine/play/bar.hpp"
#include "engine/simulation/simulation.hpp"

namespace engine {

// The world has its coat, but the change is not yet made.
struct Stroke {
  std::optional<BlockChange> change = {};
  std::string_view trouble = {};  // what the player should be told, if anything
};

// The texel aimed at takes the held block's type. The blast tool takes paint off.
Stroke paint(const Walker& walker, const Item& held, Simulation& simulation);

// The held design joins the block, with its back to the face aimed at and then turned. The same
// design again, or a cube, takes a decoration off.
Stroke decorate(const Aim& aim, const Item& held, unsigned held_turn, Simulation& simulation);

}  // namespace engine
