// An FPGA among the board's other parts, from the end of its configuration.
#pragma once

#include <string>
#include <vector>

#include "sim/pins/dvi_monitor.hpp"
#include "sim/pins/uart_line.hpp"
#include "tests/netlist/fpga.hpp"

namespace netlist_test {

class Circuit {
 public:
  static constexpr std::uint64_t kCyclesPerDigest = 1000;

  // `flash` is the whole of an ISSI chip.
  Circuit(std::unique_ptr<Fpga> fpga, std::span<const std::uint8_t> flash);

  // As sim::Machine has them. A part throws if the FPGA breaks its rules.
  void run(std::uint64_t cycles);
  void send(std::string_view bytes) { uart_.send(bytes); }
  std::string receive() { return uart_.take_received(); }

  const sim::pins::LcdPanel& panel() const { return panel_; }
  const sim::pins::DviMonitor& monitor() const { return monitor_; }
  const Fpga::Outputs& pins() const { return outputs_; }

  // A hash of every output at every tick since reset, after each kCyclesPerDigest.
  const std::vector<std::uint64_t>& digests() const { return digests_; }
  // Has run() throw as soon as they depart from these.
  void expect(std::vector<std::uint64_t> digests) { expected_ = std::move(digests); }

 private:
  void tick();
  void note_outputs();

  std::unique_ptr<Fpga> fpga_;
  Fpga::Inputs inputs_;
  Fpga::Outputs outputs_;
  std::uint64_t ticks_ = 0;

  sim::pins::SdramChip sdram_;
  std::uint16_t sdram_answer_ = 0;
  sim::pins::FlashChip flash_;
  sim::pins::FlashPins flash_pins_{flash_, regs::kCpuHz};
  sim::pins::UartLine uart_{regs::kCpuHz / regs::kUartBaud};
  sim::pins::LcdPanel panel_{sim::pins::kDeModePanel, regs::kPixelHz};
  sim::pins::DviMonitor monitor_;

  std::uint64_t digest_ = 0;
  std::vector<std::uint64_t> digests_, expected_;
};

}  // namespace netlist_test
