// A Tang Nano 20K with a panel in its socket, or a monitor, from the end of its FPGA's
// configuration.
#pragma once

#include <verilated.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "nano/Vnano.h"
#include "nano_dvi/Vnano_dvi.h"
#include "sim/board_model.hpp"
#include "sim/pins/dvi_monitor.hpp"
#include "sim/pins/flash_pins.hpp"
#include "sim/pins/lcd_panel.hpp"
#include "sim/pins/sdram_chip.hpp"
#include "sim/pins/uart_line.hpp"
#include "sim/pins/usb_bridge.hpp"

namespace nano_test {

// The design is Vnano, or Vnano_dvi.
template <typename Design>
class Circuit {
 public:
  // `flash` is the whole chip.
  explicit Circuit(std::span<const std::uint8_t> flash);

  // As sim::Machine has them. A part throws if the FPGA breaks its rules.
  void run(std::uint64_t cycles);
  void send(std::string_view bytes) { uart_.send(bridge_.to_board(bytes)); }
  std::string receive() { return bridge_.to_host(uart_.take_received()); }
  // As the fields of regs::system::kButtons. Throws for S2 at power-up: the FPGA would not load.
  void set_buttons(std::uint32_t pressed);

  const sim::pins::LcdPanel& panel() const { return panel_; }
  // Its clock takes most of the time, so it runs only from then on.
  const sim::pins::DviMonitor& plug_in_monitor() { return monitor_.emplace(); }
  const Design& pins() const { return pins_; }

 private:
  static constexpr std::uint32_t kCpuHz = 49'950'000, kRayHz = 64'800'000, kPixelHz = 39'960'000;
  static constexpr sim::pins::SdramGeometry kSdram{
      .row_bits = 11, .column_bits = 8, .data_bits = 32};

  struct Clock {
    std::uint8_t* pin;
    std::uint64_t period_fs;
    std::uint64_t next_rise_fs = 0;
  };

  // Only one clock is high at a time, since duty cycles do not matter.
  void rise(Clock& clock);
  void evaluate();
  void clock_sdram();
  void send_symbols();

  VerilatedContext context_;  // state starts at 0, as configuration leaves it
  Design pins_{&context_};
  std::array<Clock, 3> clocks_;
  std::uint64_t cycles_ = 0;

  sim::pins::SdramChip sdram_{kSdram, kRayHz};
  std::uint32_t sdram_answer_ = 0;
  sim::pins::FlashChip flash_;
  sim::pins::FlashPins flash_pins_{flash_, kCpuHz};
  sim::pins::UartLine uart_{regs::kCpuHz / regs::kUartBaud};
  sim::pins::UsbBridge bridge_{sim::board_named("tangnano20k")};
  sim::pins::LcdPanel panel_{sim::pins::kDeModePanel, kPixelHz};
  std::optional<sim::pins::DviMonitor> monitor_;
};

}  // namespace nano_test
