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

// D0 is sent while the clock is high, and then D1.
module ODDRX1F #(parameter GSR = "") (input SCLK, RST, D0, D1, output Q);
  logic [1:0] bits_q;
  always @(posedge SCLK) bits_q <= RST ? '0 : {D1, D0};
  assign Q = bits_q[!SCLK];
endmodule

// A simulator with two states cannot see that a pin floats, so each pad tells it. All agree.
module BB (input I, T, output O, inout B);
  assign B = T ? 1'bz : I;
  assign O = B;
  always_comb fpga_harness.sdram_dq_enable_o = !T;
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

// Unsigned, with the output register alone.
module MULT18X18D #(
  parameter REG_OUTPUT_CLK = "NONE", REG_OUTPUT_CE = "", REG_OUTPUT_RST = "",
  parameter REG_INPUTA_CLK = "NONE", REG_INPUTA_CE = "", REG_INPUTA_RST = "",
  parameter REG_INPUTB_CLK = "NONE", REG_INPUTB_CE = "", REG_INPUTB_RST = "",
  parameter REG_INPUTC_CLK = "NONE", REG_INPUTC_CE = "", REG_INPUTC_RST = "",
  parameter REG_PIPELINE_CLK = "NONE", REG_PIPELINE_CE = "", REG_PIPELINE_RST = "",
  parameter CLK0_DIV = "", CLK1_DIV = "", CLK2_DIV = "", CLK3_DIV = "", HIGHSPEED_CLK = "",
  parameter CAS_MATCH_REG = "", GSR = "", MULT_BYPASS = "", RESETMODE = "", SOURCEB_MODE = ""
) (
  input  A17, A16, A15, A14, A13, A12, A11, A10, A9, A8, A7, A6, A5, A4, A3, A2, A1, A0,
  input  B17, B16, B15, B14, B13, B12, B11, B10, B9, B8, B7, B6, B5, B4, B3, B2, B1, B0,
  input  C17, C16, C15, C14, C13, C12, C11, C10, C9, C8, C7, C6, C5, C4, C3, C2, C1, C0,
  input  SIGNEDA, SIGNEDB, SOURCEA, SOURCEB, CLK0, CE0, RST0,
  output P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
  output P17, P16, P15, P14, P13, P12, P11, P10, P9, P8, P7, P6, P5, P4, P3, P2, P1, P0
);
  if (REG_OUTPUT_CLK != "CLK0" || {REG_INPUTA_CLK, REG_INPUTB_CLK, REG_PIPELINE_CLK} != {3{"NONE"}})
    $error("This mode of the multiplier has no model");

  wire [17:0] a = {A17, A16, A15, A14, A13, A12, A11, A10, A9, A8, A7, A6, A5, A4, A3, A2, A1, A0};
  wire [17:0] b = {B17, B16, B15, B14, B13, B12, B11, B10, B9, B8, B7, B6, B5, B4, B3, B2, B1, B0};
  logic [35:0] product_q;

  always @(posedge CLK0) if (RST0) product_q <= '0; else if (CE0) product_q <= a * b;
  assign {P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
          P17, P16, P15, P14, P13, P12, P11, P10, P9, P8, P7, P6, P5, P4, P3, P2, P1, P0} = product_q;
endmodule
