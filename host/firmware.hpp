// The game's firmware.
#pragma once

#include "host/options.hpp"
#include "sim/elf.hpp"

namespace host {

// The file that --firmware names, or else the game that is built into the program.
sim::Program load_firmware(const Options& options);

}  // namespace host
