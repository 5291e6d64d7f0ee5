// The ECP5's multiplier, with the output register alone. A netlist sets every parameter of a cell,
// so all are declared.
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
  // SOURCEA and SOURCEB choose the shift chain, on which nothing arrives here.
  wire [35:0] wide_a = SOURCEA ? '0 : {{18{SIGNEDA && a[17]}}, a};
  wire [35:0] wide_b = SOURCEB ? '0 : {{18{SIGNEDB && b[17]}}, b};
  logic [35:0] product_q;

  always @(posedge CLK0) if (RST0) product_q <= '0; else if (CE0) product_q <= wide_a * wide_b;
  assign {P35, P34, P33, P32, P31, P30, P29, P28, P27, P26, P25, P24, P23, P22, P21, P20, P19, P18,
          P17, P16, P15, P14, P13, P12, P11, P10, P9, P8, P7, P6, P5, P4, P3, P2, P1, P0} = product_q;
endmodule
