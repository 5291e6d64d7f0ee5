// A configured FPGA, of which only the pins can be seen.
#pragma once

#include <cstdint>
#include <memory>

#include "sim/pins/flash_pins.hpp"
#include "sim/pins/lcd_panel.hpp"
#include "sim/pins/sdram_chip.hpp"

namespace netlist_test {

class Fpga {
 public:
  // One bit of a DVI lane.
  static constexpr std::uint32_t kTickHz = 400'000'000;

  struct Inputs {
    bool uart_rx = true;
    bool flash_miso = true;
    std::uint16_t sdram_dq = 0;
  };

  struct Outputs {
    std::uint8_t leds = 0;
    std::uint8_t straps = 0;  // as in fpga_harness.sv
    bool uart_tx = true;
    sim::pins::SpiLevels flash;
    sim::pins::SdramPins sdram;
    std::uint8_t dvi = 0;  // {clock, red, green, blue}
    bool lcd_clock = false;
    sim::pins::LcdPins lcd;  // with the two low bits of each colour grounded
  };

  Fpga() = default;
  Fpga(const Fpga&) = delete;
  Fpga& operator=(const Fpga&) = delete;
  virtual ~Fpga() = default;

  // Ticks count up from 0, at which every clock rises.
  virtual Outputs tick(std::uint64_t number, const Inputs& inputs) = 0;
};

std::unique_ptr<Fpga> fpga_from_source();
std::unique_ptr<Fpga> fpga_from_netlist();

}  // namespace netlist_test
