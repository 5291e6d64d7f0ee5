// The packets that read and write a halted machine, or ask what it is.
#pragma once

#include <string>
#include <string_view>

#include "sim/gdb/breakpoints.hpp"
#include "sim/gdb/watchpoints.hpp"
#include "sim/machine.hpp"

namespace sim::gdb {

// The body of the reply: "E01" for a malformed packet, "E0e" for a place that is not there, and
// nothing for a packet that it does not know.
std::string inspect(Machine& machine, Breakpoints& breakpoints, Watchpoints& watchpoints,
                    std::string_view packet);

}  // namespace sim::gdb
