#include "sim/gdb/server.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <utility>

namespace sim::gdb {
namespace {

constexpr int kHoldMilliseconds = 20;

void switch_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

}  // namespace

Server::Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

Server::Server(std::uint16_t port) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  address.sin_port = htons(port);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;

  switch_on(listener_.get(), SOL_SOCKET, SO_REUSEADDR);  // the last run's connection may linger
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 1) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    const char* const cause = errno == EADDRINUSE
                                  ? "the port is taken; choose another, or 0 for any free one"
                                  : std::strerror(errno);
    throw std::runtime_error(fmt::format("cannot listen for GDB on 127.0.0.1:{}: {}", port, cause));
  }
  port_ = ntohs(address.sin_port);
}

std::optional<std::uint32_t> Server::run(Machine& machine, std::uint64_t cycles,
                                         std::optional<std::uint32_t> watch) {
  if (!std::exchange(started_, true)) stub_.attach(machine);
  watch_ = watch;
  serve(machine);
  if (holding() || stepped_) return std::exchange(stepped_, std::nullopt);
  const auto stored = machine.run(cycles, watch);
  if (!stored) send(stub_.after_run(machine));
  return stored;
}

bool Server::note(const Retired& record) {
  if (holding() && record.strobe != 0 && record.address == watch_) stepped_ = stored_value(record);
  return stub_.note(record);
}

void Server::finish(Machine& machine, std::uint8_t exit_status) {
  send(stub_.finish(machine, exit_status));
}

void Server::serve(Machine& machine) {
  pollfd waiting{client_ ? client_->get() : listener_.get(), POLLIN, 0};
  if (poll(&waiting, 1, holding() ? kHoldMilliseconds : 0) <= 0) return;
  if (!client_) {
    accept_client(machine);
    return;
  }
  std::array<char, kLongestBody> bytes{};
  if (const ssize_t size = recv(client_->get(), bytes.data(), bytes.size(), 0); size > 0) {
    send(stub_.receive(machine, {bytes.data(), static_cast<std::size_t>(size)}));
    // Only now, because GDB aborts if the connection closes before its request is acknowledged.
    if (stub_.killed()) throw std::runtime_error("GDB killed the program");
  } else {
    client_.reset();
    stub_.detach(machine);
  }
}

void Server::accept_client(Machine& machine) {
  const int descriptor = accept(listener_.get(), nullptr, nullptr);
  if (descriptor < 0) return;
  client_.emplace(descriptor);
  switch_on(descriptor, IPPROTO_TCP, TCP_NODELAY);
  stub_.attach(machine);
}

// A broken connection shows when it is next read.
void Server::send(std::string_view bytes) {
  while (client_ && !bytes.empty()) {
    const ssize_t sent = ::send(client_->get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent <= 0) return;
    bytes.remove_prefix(sent);
  }
}

}  // namespace sim::gdb
