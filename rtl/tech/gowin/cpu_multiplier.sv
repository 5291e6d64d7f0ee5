// rtl/cpu/cpu_multiplier.sv for Gowin chips, in one wide DSP block. The operands go straight into
// its registers, so that the multiplication has the memory stage to itself.
module cpu_multiplier
  import cpu_isa_pkg::*;
(
  input  logic       clk_i,
  input  logic       advance_i,
  input  logic [1:0] variant_i,
  input  word_t      a_i,
  input  word_t      b_i,
  output word_t      low_o,  // not for a Quick CPU
  output word_t      result_o
);
  localparam logic [1:0] Mul = 2'd0, Mulh = 2'd1, Mulhu = 2'd3;

  /* verilator lint_off UNUSEDSIGNAL */  // copies of the sign
  logic [71:0] product;
  /* verilator lint_on UNUSEDSIGNAL */
  logic upper_q;

  MULT36X36 #(.AREG(1'b1), .BREG(1'b1)) block (
    .CLK(clk_i), .CE(advance_i), .RESET(1'b0), .DOUT(product),
    .A({{4{a_i[31] && variant_i != Mulhu}}, a_i}), .ASIGN(1'b1),
    .B({{4{b_i[31] && variant_i == Mulh}}, b_i}), .BSIGN(1'b1)
  );

  always_ff @(posedge clk_i) if (advance_i) upper_q <= variant_i != Mul;
  assign low_o = '0;
  assign result_o = upper_q ? product[63:32] : product[31:0];
endmodule
