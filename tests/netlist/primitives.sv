// The ECP5 cells that the board uses, in the modes that it uses, with no delays.
// They reach up to fpga_harness for what a cycle-based simulator cannot make. A netlist sets
// every parameter of a cell, so all are declared.

module OFS1P3BX (input PD, D, SP, SCLK, output logic Q);
  initial Q = 1'b1;
  always @(posedge SCLK) if (PD) Q <= 1'b1; else if (SP) Q <= D;
endmodule

module IFS1P3BX (input PD, D, SP, SCLK, output Q);
  OFS1P3BX register (.*);
endmodule

// A simulator with two states cannot see that a pin floats, so each of the SDRAM's pads tells it.
// They all agree.
module BB (input I, T, output O, inout B);
  assign B = T ? 1'bz : I;
  assign O = B;
  bit is_sdrams = 0;

  initial begin
    automatic string name = $sformatf("%m");
    for (int at = 0; at < name.len(); at++) if (name.substr(at, at + 4) == "sdram") is_sdrams = 1;
  end
  always_latch if (is_sdrams) fpga_harness.sdram_dq_enable_o = !T;
endmodule

module USRMCLK (input USRMCLKI, USRMCLKTS);
  assign fpga_harness.flash_sck_o = USRMCLKI && !USRMCLKTS;
endmodule

// Each output is the harness's clock of the rate that the dividers give. Phases are not modelled.
module EHXPLLL #(
  parameter CLKI_DIV = 1, CLKFB_DIV = 1, FEEDBK_PATH = "", DPHASE_SOURCE = "",
  parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_CPHASE = 0,
  parameter CLKOS_ENABLE = "", CLKOS_DIV = 1, CLKOS_CPHASE = 0,
  parameter CLKOS2_ENABLE = "", CLKOS2_DIV = 1, CLKOS2_CPHASE = 0, CLKOS2_FPHASE = 0,
  parameter CLKOS3_ENABLE = "", CLKOS3_DIV = 1, CLKOS3_CPHASE = 0, CLKOS3_FPHASE = 0,
  parameter CLKOP_FPHASE = 0, CLKOP_TRIM_DELAY = 0, CLKOP_TRIM_POL = "",
  parameter CLKOS_FPHASE = 0, CLKOS_TRIM_DELAY = 0, CLKOS_TRIM_POL = "",
  parameter OUTDIVIDER_MUXA = "", OUTDIVIDER_MUXB = "", OUTDIVIDER_MUXC = "", OUTDIVIDER_MUXD = "",
  parameter INTFB_WAKE = "", INT_LOCK_STICKY = "", PLL_LOCK_DELAY = 0, PLL_LOCK_MODE = 0,
  parameter PLLRST_ENA = "", REFIN_RESET = "", STDBY_ENABLE = "", SYNC_ENABLE = ""
) (
  input  CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP, ENCLKOS, ENCLKOS2, ENCLKOS3,
  input  PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
  output CLKOP, CLKOS, CLKOS2, CLKOS3, LOCK, INTLOCK, REFCLK, CLKINTFB
);
  localparam int VcoMhz = 25 * CLKFB_DIV * CLKOP_DIV / CLKI_DIV;

  harness_clock #(VcoMhz / CLKOP_DIV) op (CLKOP);
  harness_clock #(VcoMhz / CLKOS_DIV) os (CLKOS);
  harness_clock #(VcoMhz / CLKOS2_DIV) os2 (CLKOS2);
  assign LOCK = !RST && !STDBY;
endmodule

module harness_clock #(parameter int Mhz = 0) (output clk_o);
  case (Mhz)
    40:      assign clk_o = fpga_harness.clk_40_i;
    50:      assign clk_o = fpga_harness.clk_50_i;
    100:     assign clk_o = fpga_harness.clk_100_i;
    200:     assign clk_o = fpga_harness.clk_200_i;
    default: $error("The harness has no clock of this rate");
  endcase
endmodule
