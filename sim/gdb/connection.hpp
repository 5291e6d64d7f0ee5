// A TCP port of 127.0.0.1, and of no other address, that takes one debugger at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sim::gdb {

class Connection {
 public:
  // Port 0 is any that is free. Throws std::runtime_error if it cannot listen.
  explicit Connection(std::uint16_t port);

  std::uint16_t port() const { return port_; }

  // Waits up to that long for a debugger to come, speak or go, and tells `stub`, a Dialogue.
  void serve(auto& stub, auto& cpu, int milliseconds) {
    if (!await(milliseconds)) return;
    if (!client_) {
      if (accept_client()) stub.attach(cpu);
    } else if (const std::string bytes = receive(); client_) {
      send(stub.receive(cpu, bytes));
    } else {
      stub.detach(cpu);
    }
  }
  // A broken connection shows when it is next read.
  void send(std::string_view bytes);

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

  bool await(int milliseconds);
  bool accept_client();
  // Forgets a client that has gone.
  std::string receive();

  Socket listener_;
  std::uint16_t port_ = 0;
  std::optional<Socket> client_;
};

}  // namespace sim::gdb
