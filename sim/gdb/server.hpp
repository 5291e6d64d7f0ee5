// A machine's GDB server. It holds the program until the first debugger has come and let it go.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/gdb/connection.hpp"
#include "sim/gdb/stub.hpp"

namespace sim::gdb {

class Server {
 public:
  // As Connection's.
  explicit Server(std::uint16_t port) : connection_(port) {}

  std::uint16_t port() const { return connection_.port(); }
  bool holding() const { return stub_.holding(); }
  // As Stub's.
  Hooks& hooks() { return stub_.hooks; }
  bool note(const Retired& record);
  bool is_due_to_stop() const { return stub_.is_due_to_stop(); }
  void notice_changes(Machine& machine) { stub_.notice_changes(machine); }

  // In place of Machine::run(). While the debugger holds the CPU, this serves it for a moment and
  // runs nothing.
  std::optional<std::uint32_t> run(Machine& machine, std::uint64_t cycles,
                                   std::optional<std::uint32_t> watch);
  void finish(Machine& machine, std::uint8_t exit_status);

 private:
  Connection connection_;
  Stub stub_;
  bool started_ = false;
  std::optional<std::uint32_t> watch_;    // of the run under way
  std::optional<std::uint32_t> stepped_;  // what a single step has stored there
};

}  // namespace sim::gdb
