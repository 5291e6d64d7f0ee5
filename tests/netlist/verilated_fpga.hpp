// A Verilated fpga_harness as an Fpga.
#pragma once

#include <verilated.h>

#include "tests/netlist/fpga.hpp"

namespace netlist_test {

template <typename Harness>
class VerilatedFpga final : public Fpga {
 public:
  // A model finds its context through a global, which another may have changed.
  ~VerilatedFpga() override { Verilated::threadContextp(&context_); }

  Outputs tick(std::uint64_t number, const Inputs& inputs) override {
    pins_.clk_200_i = number % 2 < 1;
    pins_.clk_100_i = number % 4 < 2;
    pins_.clk_50_i = number % 8 < 4;
    pins_.clk_40_i = number % 10 < 5;
    pins_.uart_rx_i = inputs.uart_rx;
    pins_.flash_miso_i = inputs.flash_miso;
    pins_.sdram_dq_i = inputs.sdram_dq;
    pins_.eval();
    const std::uint32_t rgb =
        pins_.lcd_red_o << 18 | pins_.lcd_green_o << 10 | pins_.lcd_blue_o << 2;
    return {
        pins_.leds_o,
        pins_.straps_o,
        pins_.uart_tx_o != 0,
        {pins_.flash_cs_n_o != 0, pins_.flash_sck_o != 0, pins_.flash_mosi_o != 0},
        {sim::pins::SdramCommand{pins_.sdram_command_o}, pins_.sdram_bank_o, pins_.sdram_address_o,
         pins_.sdram_dqm_o, pins_.sdram_dq_enable_o != 0, pins_.sdram_dq_o},
        pins_.dvi_o,
        pins_.lcd_clk_o != 0,
        {rgb, pins_.lcd_de_o != 0, pins_.lcd_hsync_n_o != 0, pins_.lcd_vsync_n_o != 0}};
  }

 private:
  VerilatedContext context_;  // state starts at 0, as configuration leaves it
  Harness pins_{&context_};
};

}  // namespace netlist_test
