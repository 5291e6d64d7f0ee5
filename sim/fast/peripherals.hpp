// All of the fast machine's devices, kept at one time, and the interrupt lines that they drive.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sim/fast/raycaster.hpp"
#include "sim/fast/screen.hpp"
#include "sim/fast/spi.hpp"
#include "sim/fast/system.hpp"
#include "sim/fast/timer.hpp"
#include "sim/fast/uart.hpp"

namespace sim::fast {

struct Peripherals {
  static constexpr unsigned kLanes = 4;  // as on the 85F

  Peripherals(std::span<std::uint8_t> ram, SerialLine& line, Screen::Probe probe)
      : uart(line), screen(ram, std::move(probe)), raycaster(ram, kLanes) {}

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
  Screen screen;
  Raycaster raycaster;
  System system{uart, raycaster, screen};
  std::array<Device*, 6> all{&timer, &uart, &spi, &screen, &raycaster, &system};
};

}  // namespace sim::fast
