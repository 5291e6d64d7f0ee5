// The packets that read and write a halted machine, or ask what it is.
#pragma once

#include <string>
#include <string_view>

#include "sim/debug_port.hpp"
#include "sim/gdb/breakpoints.hpp"
#include "sim/gdb/watchpoints.hpp"

namespace sim::gdb {

// The body of the reply: "E01" for a malformed packet, "E0e" for a place that is not there, and
// nothing for a packet that it does not know.
std::string inspect(DebugPort& cpu, Breakpoints& breakpoints, Watchpoints& watchpoints,
                    std::string_view packet);

// The on-screen debugger would take the CPU back as soon as the debug port let go of it.
void end_halt_on_screen(DebugPort& cpu);

}  // namespace sim::gdb
