#include "sim/gdb/reports.hpp"

#include <fmt/core.h>

#include "sim/gdb/packets.hpp"
#include "sim/iss/csr.hpp"

namespace sim::gdb {
namespace {

std::string in_hex(std::string_view text) {
  std::string digits;
  for (const unsigned char byte : text) digits += fmt::format("{:02x}", byte);
  return digits;
}

}  // namespace

Signal signal_of(std::uint32_t cause) {
  return cause == iss::cause::kIllegalInstruction ? Signal::kIllegal : Signal::kSegmentation;
}

std::string stop_report(Signal signal) {
  return fmt::format("S{:02x}", static_cast<unsigned>(signal));
}

std::string stop_report(const Watchpoint& hit) {
  using enum Watchpoint::Kind;
  const char* const prefix = hit.kind == kRead ? "r" : hit.kind == kAccess ? "a" : "";
  return fmt::format("T05{}watch:{:x};", prefix, hit.address);
}

// The longer forms are OpenOCD's, which scripts and editors send.
Monitor monitor_command(std::string_view packet) {
  constexpr std::string_view kMonitor = "qRcmd,";
  if (!packet.starts_with(kMonitor)) return Monitor::kNone;
  const auto is = [&](std::string_view command) {
    return packet.substr(kMonitor.size()) == in_hex(command);
  };
  if (is("reset") || is("reset halt") || is("reset init")) return Monitor::kReset;
  return is("help") ? Monitor::kHelp : Monitor::kUnknown;
}

std::string monitor_help() {
  return frame_packet('O' + in_hex("'monitor reset' starts the program again.\n"));
}

}  // namespace sim::gdb
