// The wording of stops, and of the `monitor` command.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/gdb/watchpoints.hpp"

namespace sim::gdb {

enum class Signal : std::uint8_t { kInterrupt = 2, kIllegal = 4, kTrap = 5, kSegmentation = 11 };

// What a crash with this mcause is reported as.
Signal signal_of(std::uint32_t cause);
// The bodies of packets.
std::string stop_report(Signal signal);
std::string stop_report(const Watchpoint& hit);

enum class Monitor : std::uint8_t { kNone, kReset, kHelp, kUnknown };

Monitor monitor_command(std::string_view packet);
// A whole packet, which GDB prints.
std::string monitor_help();

}  // namespace sim::gdb
