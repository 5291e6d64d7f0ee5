// An ECP5 PLL with four outputs.
module pll #(
  parameter int InputHz       = 25_000_000,
  parameter int InputDivider  = 1,
  parameter int VcoHz         = 600_000_000,
  parameter int FedBackHz     = 100_000_000,  // a multiple of the divided input
  parameter int SecondDivider = 12,           // of the VCO
  parameter int ThirdDivider  = 6,
  parameter int ThirdDegrees  = 0,            // a delay, in steps of an eighth of the VCO's period
  parameter int FourthDivider = 25,
  parameter     PhaseSource   = "DISABLED"    // "ENABLED": a pulse of step_n_i adds one such step
) (
  input  logic clk_i,
  input  logic earlier_i,  // steady from 5 ns before a pulse until 5 ns after it
  input  logic step_n_i,   // a pulse, and the gap after it, last at least four VCO periods
  output logic locked_o,
  output logic clk_fed_back_o,
  output logic clk_second_o,
  output logic clk_third_o,
  output logic clk_fourth_o
);
  localparam int FedBackDivider = VcoHz / FedBackHz;
  localparam int ComparedHz = InputHz / InputDivider;
  localparam int ShiftEighths = (ThirdDegrees * ThirdDivider * 8 + 180) / 360;

  if (VcoHz < 400_000_000 || VcoHz > 800_000_000) $error("The VCO runs at 400 to 800 MHz");
  if (ComparedHz < 10_000_000) $error("The phase detector runs at 10 MHz or more");
  if (FedBackHz % ComparedHz != 0 || VcoHz % FedBackHz != 0) begin : g_bad_rate
    $error("The PLL cannot make these rates exactly");
  end

  // A coarse phase of one less than the divider is no delay. The attributes set the loop filter.
  // PHASESEL = 1 names CLKOS2.
  /* verilator lint_off PINCONNECTEMPTY */  // spare outputs
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
    .CLKI_DIV(InputDivider), .CLKFB_DIV(FedBackHz / ComparedHz), .FEEDBK_PATH("CLKOP"),
    .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(FedBackDivider), .CLKOP_CPHASE(FedBackDivider - 1),
    .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(SecondDivider), .CLKOS_CPHASE(SecondDivider - 1),
    .CLKOS2_ENABLE("ENABLED"), .CLKOS2_DIV(ThirdDivider),
    .CLKOS2_CPHASE(ThirdDivider - 1 + ShiftEighths / 8), .CLKOS2_FPHASE(ShiftEighths % 8),
    .CLKOS3_ENABLE("ENABLED"), .CLKOS3_DIV(FourthDivider), .CLKOS3_CPHASE(FourthDivider - 1),
    .DPHASE_SOURCE(PhaseSource)
  ) primitive_pll (
    .CLKI(clk_i), .CLKFB(clk_fed_back_o), .LOCK(locked_o),
    .CLKOP(clk_fed_back_o), .CLKOS(clk_second_o), .CLKOS2(clk_third_o),
    .CLKOS3(clk_fourth_o), .INTLOCK(), .REFCLK(), .CLKINTFB(),
    .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0),
    .PHASESEL0(1'b1), .PHASESEL1(1'b0), .PHASEDIR(earlier_i), .PHASESTEP(step_n_i),
    .PHASELOADREG(1'b1), .ENCLKOP(1'b0), .ENCLKOS(1'b0), .ENCLKOS2(1'b0), .ENCLKOS3(1'b0)
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
