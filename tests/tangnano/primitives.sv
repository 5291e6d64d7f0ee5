// The Gowin cells that the board uses, in the modes that it uses, with no delays.
// They reach up to nano_harness for what a cycle-based simulator cannot make.

// I3 chooses between adding and subtracting.
module ALU #(parameter ALU_MODE = 0) (input I0, I1, I3, CIN, output COUT, SUM);
  if (ALU_MODE != 2) $error("This mode of the adder has no model");
  assign {COUT, SUM} = 2'(I0) + 2'(I3 ? I1 : !I1) + 2'(CIN);
endmodule

module MULT18X18 #(parameter OUT_REG = 1'b0) (
  input CLK, CE, RESET, ASIGN, BSIGN, ASEL, BSEL, input [17:0] A, B, SIA, SIB,
  output logic [35:0] DOUT
);
  if (!OUT_REG) $error("This mode of the multiplier has no model");
  wire [17:0] a = ASEL ? SIA : A, b = BSEL ? SIB : B;

  always @(posedge CLK) begin
    if (RESET) DOUT <= '0;
    else if (CE) DOUT <= {{18{ASIGN && a[17]}}, a} * {{18{BSIGN && b[17]}}, b};
  end
endmodule

module MULT36X36 #(parameter AREG = 1'b0, BREG = 1'b0) (
  input CLK, CE, RESET, ASIGN, BSIGN, input [35:0] A, B, output [71:0] DOUT
);
  if (!AREG || !BREG) $error("This mode of the multiplier has no model");
  logic [35:0] a_q, b_q;

  always @(posedge CLK) if (RESET) {a_q, b_q} <= '0; else if (CE) {a_q, b_q} <= {A, B};
  assign DOUT = {{36{ASIGN && a_q[35]}}, a_q} * {{36{BSIGN && b_q[35]}}, b_q};
endmodule

module DFF (input CLK, D, output logic Q);
  always @(posedge CLK) Q <= D;
endmodule

// D0 is sent while the clock is high, and then D1.
module ODDR (input CLK, D0, D1, TX, output Q0);
  logic [1:0] bits_q;
  always @(posedge CLK) bits_q <= {D1, D0};
  assign Q0 = bits_q[!CLK];
endmodule

// D0 goes first, and a bit at each edge of FCLK.
module OSER10 (input PCLK, FCLK, RESET, D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, output Q);
  logic [9:0] taken_q, sent_q;
  logic [2:0] pair_q;

  always @(posedge PCLK) taken_q <= RESET ? '0 : {D9, D8, D7, D6, D5, D4, D3, D2, D1, D0};
  always @(posedge FCLK) begin
    pair_q <= pair_q == 4 ? '0 : pair_q + 1;
    sent_q <= pair_q == 0 ? taken_q : sent_q >> 2;
  end
  assign Q = sent_q[!FCLK];
endmodule

module TLVDS_OBUF (input I, output O, OB);
  assign {O, OB} = {I, !I};
endmodule

// A simulator with two states cannot see that a pin floats, so each pad tells it. All agree.
module IOBUF (input I, OEN, output O, inout IO);
  assign IO = OEN ? 1'bz : I;
  assign O  = IO;
  always_comb nano_harness.sdram_dq_enable_o = !OEN;
endmodule

// Each output is the harness's clock of the rate that the dividers give. Phases are not modelled.
module rPLL #(
  parameter DEVICE = "", FCLKIN = "", DYN_DA_EN = "false",
  parameter IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8, DYN_SDIV_SEL = 2
) (
  input CLKIN, RESET, RESET_P, input [5:0] IDSEL, FBDSEL, ODSEL, input [3:0] PSDA, DUTYDA, FDLY,
  output LOCK, CLKOUT, CLKOUTP, CLKOUTD
);
  localparam int Khz = 27_000 * (FBDIV_SEL + 1) / (IDIV_SEL + 1);

  // With the delays dynamic, this is a GW2A's code for no fine delay. 0 is a GW1N-1's.
  always @(posedge nano_harness.clk_49950_i) begin
    if (DYN_DA_EN == "true" && FDLY != 4'b1111) $fatal(1, "This fine delay has no model");
  end

  assign CLKOUT  = Khz == 64_800 ? nano_harness.clk_64800_i : Khz == 199_800 && nano_harness.clk_199800_i;
  assign CLKOUTP = CLKOUT;
  assign CLKOUTD = Khz / DYN_SDIV_SEL == 49_950 && nano_harness.clk_49950_i;
  assign LOCK    = !RESET && !RESET_P;
endmodule

// Its input is the 199.8 MHz, which runs only while a monitor is plugged in.
module CLKDIV #(parameter DIV_MODE = "2") (input HCLKIN, RESETN, CALIB, output CLKOUT);
  assign CLKOUT = DIV_MODE == "5" && RESETN && nano_harness.clk_39960_i;
endmodule
