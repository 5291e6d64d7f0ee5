// What the user types, or pipes in, on its way to a program's UART.
#pragma once

#include <termios.h>

#include <cstdint>
#include <optional>
#include <string>

#include "sim/elf.hpp"
#include "sim/machine.hpp"

namespace host {

class Console {
 public:
  // It reads standard input, unless it is given all the input at once. While it lives a terminal
  // passes each key on without waiting for a line, and shows it only if it is to `echo`.
  Console(const sim::Program& program, std::optional<std::string> input, bool echo);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  // Call often. Standard input is sent only when the UART is empty, so that none of it is lost.
  void feed(sim::Machine& machine);
  // Whether the last byte has reached the UART.
  bool has_ended(const sim::Machine& machine) const {
    return !open_ && waiting_.empty() && machine.cycles() >= arrives_at_;
  }

 private:
  void take_terminal();
  void read_more();
  void close();

  bool marks_end_;  // with Ctrl-D
  bool paced_;
  bool echo_;
  bool open_ = true;
  bool at_terminal_;
  std::optional<termios> terminal_before_;
  std::string waiting_;
  std::uint64_t arrives_at_ = 0;  // what was sent last
};

}  // namespace host
