#include "sim/pins/usb_bridge.hpp"

#include <utility>

namespace sim::pins {

std::string UsbBridge::to_board(std::string_view bytes) {
  constexpr char kCtrlX = 0x18, kCtrlC = 0x03;
  std::string passed;
  for (const char byte : bytes) {
    const char before = std::exchange(last_, byte);
    if (!in_shell_) {
      in_shell_ = has_shell_ && before == kCtrlX && byte == kCtrlC;
      if (!in_shell_) passed += byte;
    } else if (byte == '\r' || byte == '\n') {
      in_shell_ = std::exchange(command_, {}) != "choose uart";
    } else {
      command_ += byte;
    }
  }
  return passed;
}

}  // namespace sim::pins
