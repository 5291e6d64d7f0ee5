// The game's firmware.
#pragma once

#include "host/support/files.hpp"
#include "sim/elf.hpp"

namespace host {

// That file, or else the game that is built into the program.
sim::Program load_firmware(const OptionalPath& file);

// Whether it is the game or grew from it, and so answers the host on the serial line.
bool is_a_game(const sim::Program& firmware);

}  // namespace host
