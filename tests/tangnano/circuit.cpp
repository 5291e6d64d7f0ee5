#include "tests/tangnano/circuit.hpp"

#include <algorithm>
#include <utility>

#include "sim/pins/violation.hpp"

namespace nano_test {
namespace {

constexpr std::uint64_t kFemtoseconds = 1'000'000'000'000'000;
// The design's reset lasts 128 pixel clocks, and has taken hold well before this.
constexpr std::uint64_t kCyclesToSettle = 100;

// The socket grounds the low bits of each colour.
std::uint32_t widen(std::uint32_t rgb565) {
  return (rgb565 >> 11) << 19 | (rgb565 >> 5 & 0x3F) << 10 | (rgb565 & 0x1F) << 3;
}

}  // namespace

template <typename Design>
Circuit<Design>::Circuit(std::span<const std::uint8_t> flash)
    : clocks_{{{&pins_.clk_49950_i, kFemtoseconds / kCpuHz},
               {&pins_.clk_64800_i, kFemtoseconds / kRayHz},
               {&pins_.clk_39960_i, kFemtoseconds / kPixelHz}}},
      flash_(flash.size()) {
  flash_.load(0, flash);
  pins_.uart_rx_i = pins_.pad_data_i = pins_.card_miso_i = 1;
  pins_.eval();
}

template <typename Design>
void Circuit<Design>::set_buttons(std::uint32_t pressed) {
  if (cycles_ == 0 && regs::system::kButtonsFire2.get(pressed) != 0) {
    throw sim::pins::Violation("S2 is held at power-up, so the FPGA does not load from its flash");
  }
  pins_.buttons_i = pressed;
}

template <typename Design>
void Circuit<Design>::run(std::uint64_t cycles) {
  for (const std::uint64_t end = cycles_ + cycles; cycles_ < end;) {
    Clock& clock = *std::ranges::min_element(clocks_, {}, &Clock::next_rise_fs);
    rise(clock);
    if (clock.pin == &pins_.clk_64800_i) clock_sdram();
    if (clock.pin == &pins_.clk_39960_i && monitor_) send_symbols();
    if (clock.pin == &pins_.clk_49950_i && ++cycles_ > kCyclesToSettle) {
      pins_.flash_miso_i = flash_pins_.clock(
          {pins_.flash_cs_n_o != 0, pins_.flash_sck_o != 0, pins_.flash_mosi_o != 0});
      pins_.uart_rx_i = uart_.clock(pins_.uart_tx_o != 0);
    }
  }
}

template <typename Design>
void Circuit<Design>::rise(Clock& clock) {
  const bool was_high = *clock.pin != 0;
  for (const Clock& each : clocks_) *each.pin = 0;
  if (was_high) evaluate();
  *clock.pin = 1;
  evaluate();
  clock.next_rise_fs += clock.period_fs;
}

template <typename Design>
void Circuit<Design>::evaluate() {
  const bool lcd_clock_was = pins_.lcd_clk_o != 0;
  pins_.eval();
  if (lcd_clock_was && pins_.lcd_clk_o == 0 && cycles_ > kCyclesToSettle) {
    panel_.clock({widen(pins_.video_o), pins_.lcd_de_o != 0, pins_.lcd_hsync_n_o != 0,
                  pins_.lcd_vsync_n_o != 0});
  }
}

// The chip takes a command in the cycle after the pads show it.
template <typename Design>
void Circuit<Design>::clock_sdram() {
  if (pins_.sdram_cke_o == 0) return;
  // Only a reset deselects it. It must then be started afresh, and the raster begins again.
  if (sim::pins::SdramCommand{pins_.sdram_command_o} > sim::pins::SdramCommand::kNop) {
    if (sdram_.initialised()) sdram_ = sim::pins::SdramChip(kSdram, kRayHz);
    panel_.lose_signal();
  }
  const std::uint32_t answer = sdram_.clock(
      {sim::pins::SdramCommand{pins_.sdram_command_o}, pins_.sdram_bank_o, pins_.sdram_address_o,
       pins_.sdram_dqm_o, pins_.sdram_dq_enable_o != 0, pins_.sdram_dq_o});
  pins_.sdram_dq_i = std::exchange(sdram_answer_, answer);
}

// The HDMI socket's pairs are on these pins of the LCD's.
template <typename Design>
void Circuit<Design>::send_symbols() {
  constexpr std::array<std::pair<int, int>, 4> kBlueGreenRedClock{
      {{7, 6}, {5, 15}, {14, 13}, {9, 8}}};
  for (int bit = 0; bit < 10; ++bit) {
    pins_.clk_199800_i = bit % 2 == 0;
    pins_.eval();
    unsigned lanes = 0;
    for (unsigned lane = 0; const auto& [plus, minus] : kBlueGreenRedClock) {
      const unsigned level = pins_.video_o >> plus & 1;
      if (level == (pins_.video_o >> minus & 1U))
        throw sim::pins::Violation("a pair's two wires are alike");
      lanes |= level << lane++;
    }
    monitor_->take_bits(lanes);
  }
}

template class Circuit<Vnano>;
template class Circuit<Vnano_dvi>;

}  // namespace nano_test
