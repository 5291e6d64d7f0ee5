// A Gowin PLL on the board's 27 MHz, with a delayed and a divided copy of its output.
module pll #(
  parameter int Times    = 1,
  parameter int Over     = 1,  // at most 9, which keeps the phase detector at its least rate of 3 MHz
  parameter int VcoTimes = 4,  // the output's rate
  parameter int Divider  = 2   // even
) (
  input  logic       clk_27mhz_i,
  input  logic [3:0] delay_i,  // in sixteenths of the period
  output logic       locked_o,
  output logic       clk_o,
  output logic       clk_delayed_o,
  output logic       clk_divided_o
);
  localparam int VcoMhz = 27 * Times * VcoTimes / Over;
  localparam logic [3:0] NoFineDelay = 4'b1111;  // on a GW2A a low bit adds its delay

  if (VcoMhz < 500 || VcoMhz > 1250) $error("The VCO runs at 500 to 1250 MHz");

  // DUTYDA places the delayed clock's falling edge. CLKFB is left open, since nextpnr would spend
  // minutes on tracing a constant there as a clock.
  rPLL #(
    .DEVICE("GW2AR-18C"), .FCLKIN("27"), .DYN_DA_EN("true"),
    .FBDIV_SEL(Times - 1), .IDIV_SEL(Over - 1), .ODIV_SEL(VcoTimes), .DYN_SDIV_SEL(Divider)
  ) primitive_pll (
    .CLKIN(clk_27mhz_i), .RESET(1'b0), .RESET_P(1'b0),
    .IDSEL('0), .FBDSEL('0), .ODSEL('0),
    .FDLY(NoFineDelay), .PSDA(delay_i), .DUTYDA(delay_i + 4'd8),
    .LOCK(locked_o), .CLKOUT(clk_o), .CLKOUTP(clk_delayed_o), .CLKOUTD(clk_divided_o)
  );
endmodule
