// All of the fast machine's devices, kept at one time, and the interrupt lines that they drive.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gen/devices.hpp"
#include "sim/fast/debugger.hpp"
#include "sim/fast/raycaster.hpp"
#include "sim/fast/screen.hpp"
#include "sim/fast/sound.hpp"
#include "sim/fast/spi.hpp"
#include "sim/fast/system.hpp"
#include "sim/fast/timer.hpp"
#include "sim/fast/uart.hpp"
#include "sim/fast/usb.hpp"

namespace sim::fast {

// Each block of the memory map has a member of its name. The standalone ones are inherited.
struct Peripherals : StandaloneDevices {
  Peripherals(const BoardModel& board, std::span<std::uint8_t> ram, SerialLine& line,
              const Sockets& sockets)
      : uart(line, sockets),
        spi(sockets),
        usb(board.usb_sockets, sockets),
        sound(board.sound, sockets),
        raycaster(board, ram),
        debugger(ram, raycaster, *this),
        screen(ram, debugger),
        system(uart, raycaster, screen, debugger, sound, sockets) {
    for_each_standalone([this](Device& device) { all.push_back(&device); });
    for (Device* device : std::initializer_list<Device*>{&timer, &uart, &spi, &usb, &sound,
                                                         &raycaster, &debugger, &screen, &system}) {
      all.push_back(device);
    }
  }

  void reset() {
    for (Device* device : all) device->reset();
  }

  void advance(Cycle now) {
    for (Device* device : all) device->advance(now);
  }

  Cycle next_event() const {
    Cycle earliest = kNever;
    for (const Device* device : all) earliest = std::min(earliest, device->next_event());
    return earliest;
  }

  Timer timer;
  Uart uart;
  Spi spi;
  Usb usb;
  Sound sound;
  Raycaster raycaster;
  Debugger debugger;
  Screen screen;
  System system;
  Device& display = screen;
  Device& text = screen;
  std::vector<Device*> all;  // each after those that it looks at
};

}  // namespace sim::fast
