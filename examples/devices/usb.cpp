// Names what is plugged into each USB socket, and prints what it reports, until Esc is pressed.
#include "drivers/usb.hpp"

#include <cstdio>
#include <vector>

namespace {

void print(const engine::HidState& input) {
  std::printf("keys");
  for (unsigned usage = 0; usage < input.keys.size(); ++usage) {
    if (input.keys[usage]) std::printf(" %02x", usage);
  }
  std::printf(", mouse %ld %ld, buttons %x, pad %lx\n", input.mouse_right, input.mouse_down,
              input.mouse_buttons, input.pad.buttons);
}

}  // namespace

int main() {
  std::vector<usb::Socket> sockets;
  sockets.reserve(usb::sockets());
  while (sockets.size() < usb::sockets()) sockets.emplace_back(sockets.size());
  while (!sockets.empty()) {
    for (usb::Socket& socket : sockets) {
      const usb::Socket::State before = socket.state();
      if (socket.poll()) print(socket.input);
      if (socket.state() != before && socket.state() == usb::Socket::State::kServed) {
        std::printf("%.*s\n", static_cast<int>(socket.product().size()), socket.product().data());
      }
      if (socket.input.keys[engine::key::kEscape]) return 0;
    }
  }
  std::puts("This board has no USB socket");
  return 1;
}
