// Every system, in the order in which they move. Each has a folder here, and one line below.
#pragma once

#include "engine/systems/churn/churn.hpp"
#include "engine/systems/creatures/creatures.hpp"
#include "engine/systems/crumbs/crumbs.hpp"
#include "engine/systems/falling/falling.hpp"
#include "engine/systems/fluids/fluids.hpp"
#include "engine/systems/joining/joiner.hpp"
#include "engine/systems/machines/machines.hpp"
#include "engine/systems/plants/plants.hpp"

namespace engine {

struct Systems {
  Simulation& simulation;

  Falling falling{simulation};
  Fluids fluids{simulation};
  Plants plants{simulation};
  Joiner joiner{simulation};
  Machines machines{simulation};
  Crumbs crumbs{simulation};
  Churn churn{simulation};
  Creatures creatures{simulation};
};

}  // namespace engine
