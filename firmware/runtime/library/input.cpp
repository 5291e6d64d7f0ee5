// stdin is the text that the listener has kept. Ctrl-D ends it, until clearerr().
#include <cstdio>

#include "drivers/interrupts.hpp"
#include "runtime/listener.hpp"
#include "runtime/stream.hpp"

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

constinit FILE input = runtime::make_stream(nullptr, read_until_ctrl_d);

}  // namespace

FILE* const stdin = &input;
