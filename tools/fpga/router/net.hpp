// What is to be joined, and the wires that join it.
#pragma once

#include <vector>

#include "tools/fpga/router/fabric.hpp"

namespace router {

struct Pin {
  Wire wire = kNone;  // none for a pin that is left to nextpnr
  Swap swap = Swap::kNever;
};

// One wire of a net's tree. Its parent comes before it, and the first is the source.
struct Branch {
  Wire wire;
  int parent = kNone;
  std::uint16_t ps = 0;  // of the switch from the parent
  std::uint8_t ps_per_load = 0;
  float arrival_ps = 0;
};

using Tree = std::vector<Branch>;

struct Net {
  Wire source = kNone;
  std::vector<Pin> pins;  // one for each sink of its signal
};

}  // namespace router
