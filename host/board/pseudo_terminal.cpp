#include "host/board/pseudo_terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <termios.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace host::board {
namespace {

void require(bool succeeded) {
  if (!succeeded) {
    throw std::system_error(errno, std::generic_category(), "cannot make a pseudo-terminal");
  }
}

}  // namespace

PseudoTerminal::PseudoTerminal()
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  std::array<char, 64> name{};
  require(master_.is_open() && grantpt(master_.number()) == 0 && unlockpt(master_.number()) == 0 &&
          ptsname_r(master_.number(), name.data(), name.size()) == 0);
  path_ = name.data();
  held_open_ = Descriptor(open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  termios settings{};
  require(held_open_.is_open() && tcgetattr(held_open_.number(), &settings) == 0);
  cfmakeraw(&settings);
  require(tcsetattr(held_open_.number(), TCSANOW, &settings) == 0);
}

std::string PseudoTerminal::read(int milliseconds) {
  pollfd wanted{master_.number(), POLLIN, 0};
  if (poll(&wanted, 1, milliseconds) <= 0) return {};
  std::array<char, 4096> bytes;  // NOLINT(*-member-init): this is called very often
  const ssize_t count = ::read(master_.number(), bytes.data(), bytes.size());
  return {bytes.data(), count > 0 ? static_cast<std::size_t>(count) : 0};
}

void PseudoTerminal::write(std::string_view bytes) {
  if (bytes.empty() || ::write(master_.number(), bytes.data(), bytes.size()) >= 0) return;
  tcflush(held_open_.number(), TCIFLUSH);
}

}  // namespace host::board
