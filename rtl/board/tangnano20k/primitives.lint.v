// The ports and parameters of the Gowin cells that this board uses, for the linter and for
// Yosys's front end.
/* verilator lint_off DECLFILENAME */  // these are empty shells, with the vendor's names
/* verilator lint_off UNDRIVEN */
/* verilator lint_off UNUSED */

(* blackbox *) module ALU #(parameter ALU_MODE = 0) (input I0, I1, I3, CIN, output COUT, SUM);
endmodule

(* blackbox *) module MULT18X18 #(parameter OUT_REG = 1'b0) (
  input CLK, CE, RESET, ASIGN, BSIGN, ASEL, BSEL, input [17:0] A, B, SIA, SIB, output [35:0] DOUT
);
endmodule

(* blackbox *) module MULT36X36 #(parameter AREG = 1'b0, BREG = 1'b0) (
  input CLK, CE, RESET, ASIGN, BSIGN, input [35:0] A, B, output [71:0] DOUT
);
endmodule

(* blackbox *) module DFF (input CLK, D, output Q);
endmodule

(* blackbox *) module IOBUF (input I, OEN, output O, inout IO);
endmodule

(* blackbox *) module TLVDS_OBUF (input I, output O, OB);
endmodule

(* blackbox *) module ODDR (input CLK, D0, D1, TX, output Q0);
endmodule

(* blackbox *) module OSER10 (
  input PCLK, FCLK, RESET, D0, D1, D2, D3, D4, D5, D6, D7, D8, D9, output Q
);
endmodule

(* blackbox *) module CLKDIV #(parameter DIV_MODE = "2") (input HCLKIN, RESETN, CALIB, output CLKOUT);
endmodule

(* blackbox *) module rPLL #(
  parameter DEVICE = "", FCLKIN = "", DYN_DA_EN = "false",
  parameter IDIV_SEL = 0, FBDIV_SEL = 0, ODIV_SEL = 8, DYN_SDIV_SEL = 2
) (
  input CLKIN, RESET, RESET_P, input [5:0] IDSEL, FBDSEL, ODSEL, input [3:0] PSDA, DUTYDA, FDLY,
  output LOCK, CLKOUT, CLKOUTP, CLKOUTD
);
endmodule
