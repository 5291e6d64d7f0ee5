#include "tests/netlist/circuit.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>
#include <utility>

namespace netlist_test {
namespace {

constexpr std::uint64_t kTicksPerCycle = Fpga::kTickHz / regs::kCpuHz;
constexpr std::uint64_t kTicksPerSdramCycle = Fpga::kTickHz / regs::kRayHz;
// The design's reset lasts 128 pixel clocks, and has taken hold well before this.
constexpr std::uint64_t kTicksToSettle = 100 * Fpga::kTickHz / std::uint64_t{regs::kPixelHz};

}  // namespace

Circuit::Circuit(std::unique_ptr<Fpga> fpga, std::span<const std::uint8_t> flash)
    : fpga_(std::move(fpga)), flash_(flash.size()) {
  flash_.set_vendor(sim::pins::FlashChip::Vendor::kIssi);
  flash_.load(0, flash);
}

void Circuit::run(std::uint64_t cycles) {
  for (const std::uint64_t end = ticks_ + cycles * kTicksPerCycle; ticks_ < end; ++ticks_) tick();
}

void Circuit::tick() {
  const bool lcd_clock_was = outputs_.lcd_clock;
  outputs_ = fpga_->tick(ticks_, inputs_);
  // The chip takes a command in the cycle after the pads show it.
  if (ticks_ % kTicksPerSdramCycle == 0) {
    inputs_.sdram_dq = std::exchange(sdram_answer_, sdram_.clock(outputs_.sdram));
  }
  if (ticks_ < kTicksToSettle) return;

  if (ticks_ % kTicksPerCycle == 0) {
    inputs_.flash_miso = flash_pins_.clock(outputs_.flash);
    inputs_.uart_rx = uart_.clock(outputs_.uart_tx);
  }
  if (lcd_clock_was && !outputs_.lcd_clock) panel_.clock(outputs_.lcd);
  monitor_.take_bits(outputs_.dvi);
  note_outputs();
}

void Circuit::note_outputs() {
  const auto note = [this](auto... levels) {
    constexpr std::uint64_t kOdd = 0x9E37'79B9'7F4A'7C15;
    ((digest_ = std::rotl(digest_ + static_cast<std::uint64_t>(levels), 23) * kOdd), ...);
  };
  const auto& [leds, straps, uart_tx, flash, sdram, dvi, lcd_clock, lcd] = outputs_;
  note(leds, straps, uart_tx, flash.cs_n, flash.sck, flash.mosi, dvi);
  note(sdram.command, sdram.bank, sdram.address, sdram.dqm, sdram.dq_enable, sdram.dq);
  note(lcd_clock, lcd.rgb, lcd.enable, lcd.hsync_n, lcd.vsync_n);
  if (ticks_ % (kCyclesPerDigest * kTicksPerCycle) != 0) return;

  if (digests_.size() < expected_.size() && expected_[digests_.size()] != digest_) {
    throw std::runtime_error(fmt::format("the pins differ in the {} CPU clocks before clock {}",
                                         kCyclesPerDigest, ticks_ / kTicksPerCycle));
  }
  digests_.push_back(digest_);
}

}  // namespace netlist_test
