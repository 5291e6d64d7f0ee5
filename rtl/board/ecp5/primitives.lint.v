// The ports of the ECP5 cells that the boards use, for the linter alone.
/* verilator lint_off DECLFILENAME */  // these are empty shells, with the vendor's names
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */

module BB (input I, T, output O, inout B);
endmodule

module IFS1P3BX (input PD, D, SP, SCLK, output Q);
endmodule

module OFS1P3BX (input PD, D, SP, SCLK, output Q);
endmodule

module ODDRX1F (input SCLK, RST, D0, D1, output Q);
endmodule

module USRMCLK (input USRMCLKI, USRMCLKTS);
endmodule

module EHXPLLL #(
  parameter CLKI_DIV = 1, CLKFB_DIV = 1, FEEDBK_PATH = "", DPHASE_SOURCE = "",
  parameter CLKOP_ENABLE = "", CLKOP_DIV = 1, CLKOP_CPHASE = 0,
  parameter CLKOS_ENABLE = "", CLKOS_DIV = 1, CLKOS_CPHASE = 0,
  parameter CLKOS2_ENABLE = "", CLKOS2_DIV = 1, CLKOS2_CPHASE = 0, CLKOS2_FPHASE = 0,
  parameter CLKOS3_ENABLE = "", CLKOS3_DIV = 1, CLKOS3_CPHASE = 0
) (
  input  CLKI, CLKFB, RST, STDBY, PLLWAKESYNC, ENCLKOP, ENCLKOS, ENCLKOS2, ENCLKOS3,
  input  PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG,
  output CLKOP, CLKOS, CLKOS2, CLKOS3, LOCK, INTLOCK, REFCLK, CLKINTFB
);
endmodule
