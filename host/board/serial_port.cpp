#include "host/board/serial_port.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/serial.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "gen/regs.hpp"

namespace host::board {
namespace {

constexpr speed_t kSpeed = B1000000;
static_assert(regs::kUartBaud == 1'000'000);
constexpr int kLongestWriteMilliseconds = 200;
constexpr int kReconnectMilliseconds = 50;

// An FTDI chip would otherwise hold the end of each reply back for 16 ms.
void ask_for_low_latency(int port) {
  serial_struct serial{};
  if (ioctl(port, TIOCGSERIAL, &serial) != 0) return;
  serial.flags |= static_cast<int>(ASYNC_LOW_LATENCY);
  ioctl(port, TIOCSSERIAL, &serial);
}

bool await(int port, short event, int milliseconds) {
  pollfd wanted{port, event, 0};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace

SerialPort::SerialPort(std::filesystem::path path) : path_(std::move(path)) {
  if (const std::string cause = connect(); !cause.empty()) {
    throw std::runtime_error(fmt::format("{}: {}", name(), cause));
  }
}

std::string SerialPort::connect() {
  Descriptor port(open(path_.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  if (!port.is_open()) {
    return fmt::format("{}; 'voxbeam doctor' checks the ports", std::strerror(errno));
  }
  termios settings{};
  if (tcgetattr(port.number(), &settings) != 0) return "not a serial port";
  if (flock(port.number(), LOCK_EX | LOCK_NB) != 0) return "another program is using this port";

  cfmakeraw(&settings);
  settings.c_cflag = (settings.c_cflag | CLOCAL | CREAD) & ~(CSTOPB | CRTSCTS | HUPCL);
  settings.c_iflag &= ~IXOFF;
  cfsetspeed(&settings, kSpeed);
  if (tcsetattr(port.number(), TCSANOW, &settings) != 0) {
    return fmt::format("cannot run at {} baud", regs::kUartBaud);
  }
  ask_for_low_latency(port.number());
  tcflush(port.number(), TCIFLUSH);
  port_ = std::move(port);
  return {};
}

void SerialPort::write(std::string_view bytes) {
  while (connected() && !bytes.empty() &&
         await(port_.number(), POLLOUT, kLongestWriteMilliseconds)) {
    const ssize_t written = ::write(port_.number(), bytes.data(), bytes.size());
    if (written > 0) {
      bytes.remove_prefix(written);
    } else if (errno != EAGAIN && errno != EINTR) {
      port_ = {};
    }
  }
}

std::string SerialPort::read(double seconds) {
  const int milliseconds = static_cast<int>(std::ceil(std::max(seconds, 0.0) * 1000));
  if (!connected()) {
    poll(nullptr, 0, std::min(milliseconds, kReconnectMilliseconds));
    if (connect().empty()) ++reconnections_;
    return {};
  }
  if (!await(port_.number(), POLLIN, milliseconds)) return {};
  std::array<char, 4096> bytes{};
  const ssize_t count = ::read(port_.number(), bytes.data(), bytes.size());
  if (count > 0) return {bytes.data(), static_cast<std::size_t>(count)};
  if (count == 0 || (errno != EAGAIN && errno != EINTR)) port_ = {};
  return {};
}

}  // namespace host::board
