// The trap handler: it serves the UART's interrupt, and takes any other trap to be fatal.
#pragma once

#include <string_view>

namespace game {

// After a fatal trap the cause is on the screen and the UART, and the CPU page is open on the
// registers as they were.
void install_trap_handler();

// Says why the game cannot go on, in the same places.
void report_fault(std::string_view cause);

}  // namespace game
