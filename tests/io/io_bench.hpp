// The Verilated peripherals, with the test as their CPU and pin-level models on their pins.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "gen/regs.hpp"
#include "peripherals/Vperipherals.h"
#include "sim/pins/flash_pins.hpp"
#include "sim/pins/socket_pins.hpp"
#include "sim/pins/uart_line.hpp"
#include "tests/support/power_up.hpp"
#include "tests/support/waves.hpp"

namespace test {

class IoBench {
 public:
  static constexpr unsigned kClocksPerBit = regs::kCpuHz / regs::kUartBaud;

  explicit IoBench(unsigned seed = 1) : context(seed), design(&context) {
    drive(false, false, 0, 0, 0);
    design.buttons_i = design.buttons_taken_i = 0;
    design.uart_rx_i = 1;
    design.uart_guest_i = 0;
    design.sockets_i = sim::pins::SocketPins::kNothingPluggedIn;
    design.raycaster_idle_i = design.display_flipped_i = 0;
    design.rst_i = 1;
    for (int i = 0; i < 4; ++i) edge();
    design.rst_i = 0;
    context.assertOn(true);
  }

  void run(std::uint64_t cycles) {
    for (std::uint64_t i = 0; i < cycles; ++i) {
      edge();
      const bool rx = line.clock(design.uart_tx_o != 0);
      design.uart_rx_i = forced_rx.value_or(rx);
      design.flash_miso_i = flash_pins_.clock(
          {design.flash_cs_n_o != 0, design.flash_sck_o != 0, design.flash_mosi_o != 0});
      design.sockets_i = socket_pins_.clock(sockets, design.sockets_o);
    }
  }

  // One cycle on the bus. Gives the value in the low bits, or nothing for an error.
  std::optional<std::uint32_t> access(bool write, std::uint32_t address, unsigned bytes,
                                      std::uint32_t value = 0) {
    const unsigned lane = address % 4;
    drive(true, write, address, ((1U << bytes) - 1) << lane, value << 8 * lane);
    run(1);
    const std::uint64_t response = design.response_o;
    drive(false, write, address, 0xF, 0);
    if (response >> 32 != 0) return std::nullopt;
    return response >> 8 * lane & ((1ULL << 8 * bytes) - 1);
  }

  std::uint32_t read(std::uint32_t address, unsigned bytes = 4) {
    return answered(access(false, address, bytes));
  }
  void write(std::uint32_t address, std::uint32_t value, unsigned bytes = 4) {
    answered(access(true, address, bytes, value));
  }

  // Presents a cpu_pkg::bus_request_t.
  void drive(bool valid, bool write, std::uint32_t address, unsigned strobe, std::uint32_t wdata) {
    design.request_i[0] = wdata;
    design.request_i[1] = address << 4 | strobe;
    design.request_i[2] = (valid ? 0x20 : 0) | (write ? 0x10 : 0) | address >> 28;
  }

  RandomPowerUp context;
  Traceable<Vperipherals> design;
  sim::pins::UartLine line{kClocksPerBit};
  std::optional<bool> forced_rx;  // overrides the line
  sim::pins::FlashChip flash{std::size_t{1} << 20};
  sim::Sockets sockets;

 private:
  static std::uint32_t answered(std::optional<std::uint32_t> answer) {
    if (!answer) throw std::logic_error("bus error");
    return *answer;
  }

  void edge() {
    design.clk_i = 0;
    design.eval();
    design.clk_i = 1;
    design.eval();
  }

  sim::pins::FlashPins flash_pins_{flash, regs::kCpuHz};
  sim::pins::SocketPins socket_pins_;
};

}  // namespace test
