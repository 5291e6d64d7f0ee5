// What voxbeam info prints.
#pragma once

#include "host/run/world_options.hpp"

namespace host {

void print_info(const WorldSource& source, bool json);

}  // namespace host
