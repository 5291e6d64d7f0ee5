// An ECP5 PLL with three outputs. The input is not divided, which keeps the phase detector above
// its least rate of 10 MHz.
module pll #(
  parameter int InputHz        = 25_000_000,
  parameter int VcoHz          = 600_000_000,
  parameter int MainHz         = 100_000_000,  // a multiple of the input, since it is fed back
  parameter int SecondHz       = 50_000_000,
  parameter int ShiftedDegrees = 0             // in steps of an eighth of the VCO's period
) (
  input  logic clk_i,
  output logic locked_o,
  output logic clk_main_o,
  output logic clk_second_o,
  output logic clk_shifted_o  // the main clock, delayed
);
  localparam int MainDivider = VcoHz / MainHz;
  localparam int SecondDivider = VcoHz / SecondHz;
  localparam int ShiftEighths = (ShiftedDegrees * MainDivider * 8 + 180) / 360;

  if (VcoHz < 400_000_000 || VcoHz > 800_000_000) $error("The VCO runs at 400 to 800 MHz");
  if (MainHz % InputHz != 0 || VcoHz % MainHz != 0 || VcoHz % SecondHz != 0) begin : g_bad_rate
    $error("The PLL cannot make these rates exactly");
  end

  // A coarse phase of one less than the divider is no delay. The attributes set the loop filter.
  /* verilator lint_off PINCONNECTEMPTY */  // spare outputs
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
    .CLKI_DIV(1), .CLKFB_DIV(MainHz / InputHz), .FEEDBK_PATH("CLKOP"),
    .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(MainDivider), .CLKOP_CPHASE(MainDivider - 1),
    .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(SecondDivider), .CLKOS_CPHASE(SecondDivider - 1),
    .CLKOS2_ENABLE("ENABLED"), .CLKOS2_DIV(MainDivider),
    .CLKOS2_CPHASE(MainDivider - 1 + ShiftEighths / 8), .CLKOS2_FPHASE(ShiftEighths % 8)
  ) primitive_pll (
    .CLKI(clk_i), .CLKFB(clk_main_o), .LOCK(locked_o),
    .CLKOP(clk_main_o), .CLKOS(clk_second_o), .CLKOS2(clk_shifted_o),
    .CLKOS3(), .INTLOCK(), .REFCLK(), .CLKINTFB(),
    .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0),
    .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1),
    .ENCLKOP(1'b0), .ENCLKOS(1'b0), .ENCLKOS2(1'b0), .ENCLKOS3(1'b0)
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
