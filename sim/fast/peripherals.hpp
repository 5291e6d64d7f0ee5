// All of the fast machine's devices, kept at one time, and the interrupt lines that they drive.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "sim/fast/debugger.hpp"
#include "sim/fast/raycaster.hpp"
#include "sim/fast/screen.hpp"
#include "sim/fast/spi.hpp"
#include "sim/fast/system.hpp"
#include "sim/fast/timer.hpp"
#include "sim/fast/uart.hpp"

namespace sim::fast {

struct Peripherals {
  Peripherals(const BoardModel& board, std::span<std::uint8_t> ram, SerialLine& line)
      : uart(line), raycaster(board, ram), debugger(ram, raycaster), screen(ram, debugger) {}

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
  Raycaster raycaster;
  Debugger debugger;
  Screen screen;
  System system{uart, raycaster, screen, debugger};
  std::array<Device*, 7> all{&timer, &uart, &spi, &raycaster, &debugger, &screen, &system};
};

}  // namespace sim::fast
