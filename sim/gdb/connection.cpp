#include "sim/gdb/connection.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

#include "sim/gdb/packets.hpp"

namespace sim::gdb {
namespace {

void switch_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

}  // namespace

Connection::Socket::~Socket() {
  if (descriptor_ >= 0) close(descriptor_);
}

Connection::Connection(std::uint16_t port) : listener_(socket(AF_INET, SOCK_STREAM, 0)) {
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

bool Connection::await(int milliseconds) {
  pollfd waiting{client_ ? client_->get() : listener_.get(), POLLIN, 0};
  return poll(&waiting, 1, milliseconds) > 0;
}

bool Connection::accept_client() {
  const int descriptor = accept(listener_.get(), nullptr, nullptr);
  if (descriptor < 0) return false;
  client_.emplace(descriptor);
  switch_on(descriptor, IPPROTO_TCP, TCP_NODELAY);
  return true;
}

std::string Connection::receive() {
  std::string bytes(kLongestBody, '\0');
  const ssize_t size = client_ ? recv(client_->get(), bytes.data(), bytes.size(), 0) : 0;
  if (size <= 0) client_.reset();
  bytes.resize(client_ ? size : 0);
  return bytes;
}

void Connection::send(std::string_view bytes) {
  while (client_ && !bytes.empty()) {
    const ssize_t sent = ::send(client_->get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent <= 0) return;
    bytes.remove_prefix(sent);
  }
}

}  // namespace sim::gdb
