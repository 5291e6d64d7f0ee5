// All that moves in one dimension, and the order in which it does so.
#pragma once

#include "engine/render/boxes.hpp"
#include "engine/systems/crumbs/crumbs.hpp"
#include "engine/systems/falling/blast.hpp"
#include "engine/systems/falling/rubble.hpp"

namespace engine {

struct Physics {
  Physics(World& world, Waiter& waiter) : grid(world, waiter) {}

  // A tick of everything but the player.
  void tick();
  // Whether every block is in the grid, and is going to stay there.
  bool calm() const { return rubble.bodies().empty() && stress.idle() && blast.is_over(); }
  // The bodies, and as many particles as there is room for. Returns how many that is.
  std::size_t list(std::span<Box, kMostBoxes> boxes) const;
  void add_to(Digest& digest) const;

  Grid grid;
  Dice dice;
  Walker player;
  Stress stress{grid};
  Rubble rubble{grid, stress, player};
  Particles particles{grid};
  Blast blast;
};

}  // namespace engine
