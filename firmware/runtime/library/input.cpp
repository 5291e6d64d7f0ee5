// stdin is the text that the listener has kept. Ctrl-D ends it, until clearerr().
#include <cstdio>

#include "drivers/interrupts.hpp"
#include "runtime/listener.hpp"

// `voxbeam exec` sends the Ctrl-D only to a program in which it finds this name.
extern "C" int read_until_ctrl_d(FILE* stream) {
  constexpr char kCtrlD = 4;
  if (feof(stream) != 0) return _FDEV_EOF;
  std::optional<char> character;
  interrupts::wait_until([&] { return (character = runtime::receive()).has_value(); },
                         regs::system::kIrqPendingUartReceived.mask);
  return character == kCtrlD ? _FDEV_EOF : static_cast<unsigned char>(*character);
}

namespace {

constexpr FILE serial_input() {
  FILE stream{};
  fdev_setup_stream(&stream, nullptr, read_until_ctrl_d, nullptr, _FDEV_SETUP_READ);
  return stream;
}

constinit FILE input = serial_input();

}  // namespace

FILE* const stdin = &input;
