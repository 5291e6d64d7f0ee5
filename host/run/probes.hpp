// Asks the game what is in some cells, and where its animals are.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/run/session.hpp"

namespace host {

struct Probed {
  engine::Int3 at;
  std::string block;  // its type's name
  double water = 0;   // up to 1
  bool powered = false;
  bool open = false;
  engine::CellLight light;
};

// In the same order. The game saves first, since it is the flash that has the types' names.
std::vector<Probed> probe(Session& session, std::span<const engine::Int3> cells);

// Those of the player's dimension, awake or not.
std::vector<engine::CreatureReport> list_creatures(Session& session);

}  // namespace host
