// The chip between a board's USB socket and its UART.
#pragma once

#include <string>
#include <string_view>

#include "sim/board_model.hpp"

namespace sim::pins {

// A ULX3S's passes every byte. A Tang Nano's BL616 leaves for a shell of its own when the host
// sends Ctrl-X and Ctrl-C, and the line is then dead both ways until that shell is told to return.
class UsbBridge {
 public:
  explicit UsbBridge(const BoardModel& board) : has_shell_(board.name.starts_with("tangnano")) {}

  // Each returns what comes out on the other side.
  std::string to_board(std::string_view bytes);
  std::string to_host(std::string_view bytes) const { return std::string(in_shell_ ? "" : bytes); }

 private:
  bool has_shell_;
  bool in_shell_ = false;
  char last_ = 0;
  std::string command_;
};

}  // namespace sim::pins
