#include "sim/gdb/server.hpp"

#include <stdexcept>
#include <utility>

namespace sim::gdb {

std::optional<std::uint32_t> Server::run(Machine& machine, std::uint64_t cycles,
                                         std::optional<std::uint32_t> watch) {
  if (!std::exchange(started_, true)) stub_.attach(machine);
  watch_ = watch;
  constexpr int kHoldMilliseconds = 20;
  connection_.serve(stub_, machine, holding() ? kHoldMilliseconds : 0);
  // Only now, because GDB aborts if the connection closes before its request is acknowledged.
  if (stub_.killed()) throw std::runtime_error("GDB killed the program");
  if (holding() || stepped_) return std::exchange(stepped_, std::nullopt);
  const auto stored = machine.run(cycles, watch);
  if (!stored) connection_.send(stub_.after_run(machine));
  return stored;
}

bool Server::note(const Retired& record) {
  if (holding() && record.strobe != 0 && record.address == watch_) stepped_ = stored_value(record);
  return stub_.note(record);
}

void Server::finish(Machine& machine, std::uint8_t exit_status) {
  connection_.send(stub_.finish(machine, exit_status));
}

}  // namespace sim::gdb
