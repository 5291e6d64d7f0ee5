// The debugger's watchdog, which stops a game that hangs.
#pragma once

#include "drivers/mmio.hpp"
#include "gen/regs.hpp"

namespace game {

// Four seconds: far longer than any turn of the main loop.
inline void feed_watchdog() { mmio::write32(regs::debugger::kWatchdog, 240); }

}  // namespace game
