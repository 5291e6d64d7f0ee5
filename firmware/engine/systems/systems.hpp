// Every system, in the order in which they move. Each has a folder here, and one line below.
#pragma once

#include "engine/systems/churn/churn.hpp"
#include "engine/systems/crumbs/crumbs.hpp"
#include "engine/systems/falling/falling.hpp"

namespace engine {

struct Systems {
  Simulation& simulation;

  Falling falling{simulation};
  Crumbs crumbs{simulation};
  Churn churn{simulation};
};

}  // namespace engine
