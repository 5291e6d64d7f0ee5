// Looking at a running board. The game stands still meanwhile.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "host/board/link.hpp"
#include "sim/model/display/frame.hpp"

namespace host::board {

// Lets the game go on until it shows all of its terrain, or for as long as a silent board is given.
void await_terrain(Link& link);

// The picture and the text layer. The debugger's pages are in no memory, so they are left out.
// A game that has drawn nothing yet is waited for, as long as a silent board is.
sim::Frame take_screenshot(Link& link, bool show_progress);

struct NamedValue {
  std::string name;
  std::uint32_t value;
};

struct Registers {
  std::vector<NamedValue> cpu;  // where the request interrupted the game; none from the boot ROM
  std::vector<NamedValue> devices;
};
Registers read_registers(Link& link);

}  // namespace host::board
