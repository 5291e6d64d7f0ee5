// The game's firmware.
#pragma once

#include "host/run/options.hpp"
#include "sim/elf.hpp"

namespace host {

// The file that --firmware names, or else the game that is built into the program.
sim::Program load_firmware(const Options& options);

// Whether it is the game or grew from it, and so answers the host on the serial line.
bool is_a_game(const sim::Program& firmware);

}  // namespace host
