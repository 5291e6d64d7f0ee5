#include "host/run/console.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "gen/regs.hpp"
#include "sim/halted.hpp"

namespace host {
namespace {

// Fewer than the UART's queue holds.
constexpr std::size_t kBytesAtOnce = 96;
constexpr std::uint64_t kCyclesPerByte = 10ULL * regs::kCpuHz / regs::kUartBaud;

// A job in the background would be stopped for touching its terminal.
bool is_in_background() {
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground != -1 && foreground != getpgrp();
}

}  // namespace

Console::Console(const sim::Program& program, std::optional<std::string> input, bool echo)
    : marks_end_(program.symbol("read_until_ctrl_d").has_value()),
      paced_(!input),
      echo_(echo),
      at_terminal_(isatty(STDIN_FILENO) != 0) {
  if (!input) return;
  waiting_ = std::move(*input);
  close();
}

Console::~Console() {
  if (terminal_before_ && !is_in_background()) tcsetattr(STDIN_FILENO, TCSANOW, &*terminal_before_);
}

// Not in a pipeline, whose last program may have its own use for the terminal.
void Console::take_terminal() {
  termios settings{};
  if (isatty(STDOUT_FILENO) == 0 || tcgetattr(STDIN_FILENO, &settings) != 0) return;
  terminal_before_ = settings;
  settings.c_lflag &= ~(echo_ ? ICANON : ICANON | ECHO);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

void Console::close() {
  open_ = false;
  if (marks_end_) waiting_ += '\x04';
}

void Console::read_more() {
  if (at_terminal_ && is_in_background()) return;
  if (at_terminal_ && !terminal_before_) take_terminal();
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, 0) <= 0) return;
  std::array<char, kBytesAtOnce> bytes{};
  if (const ssize_t size = read(STDIN_FILENO, bytes.data(), bytes.size()); size > 0) {
    waiting_.assign(bytes.data(), size);
  } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
    close();
  }
}

void Console::feed(sim::Machine& machine) {
  if (open_ && waiting_.empty()) read_more();
  if (waiting_.empty() || machine.cycles() < arrives_at_) return;
  if (paced_) {
    if (machine.stopped_on_screen() || machine.crash()) return;
    if (regs::uart::kStatusReceived.get(sim::peek(machine, regs::uart::kStatus, 1)) != 0) return;
  }
  arrives_at_ = machine.cycles() + (waiting_.size() + 2) * kCyclesPerByte;
  machine.send(std::exchange(waiting_, {}));
}

}  // namespace host
