// A GDB server on a TCP port of 127.0.0.1, and of no other address. It serves one debugger at a
// time, and holds the program until the first has come and let it go.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/gdb/stub.hpp"

namespace sim::gdb {

class Server {
 public:
  // Port 0 is any that is free. Throws std::runtime_error if it cannot listen.
  explicit Server(std::uint16_t port);

  std::uint16_t port() const { return port_; }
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
  // Closes its file descriptor.
  class Socket {
   public:
    explicit Socket(int descriptor) : descriptor_(descriptor) {}
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    ~Socket();
    int get() const { return descriptor_; }

   private:
    int descriptor_;
  };

  void serve(Machine& machine);
  void accept_client(Machine& machine);
  void send(std::string_view bytes);

  Socket listener_;
  std::uint16_t port_ = 0;
  std::optional<Socket> client_;
  Stub stub_;
  bool started_ = false;
  std::optional<std::uint32_t> watch_;    // of the run under way
  std::optional<std::uint32_t> stepped_;  // what a single step has stored there
};

}  // namespace sim::gdb
