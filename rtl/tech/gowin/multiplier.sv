// rtl/tech/multiplier.sv for Gowin chips, with the product in the DSP block's own register.
module multiplier #(
  parameter int WidthA  = 18,
  parameter int WidthB  = 18,
  parameter bit SignedA = 0
) (
  input  logic                     clk_i,
  input  logic [WidthA-1:0]        a_i,
  input  logic [WidthB-1:0]        b_i,
  output logic [WidthA+WidthB-1:0] product_o
);
  if (WidthA > 18 || WidthB > 18) $error("An operand is too wide for one DSP block");

  /* verilator lint_off UNUSEDSIGNAL */  // narrow operands leave its top bits unused
  logic [35:0] product;
  /* verilator lint_on UNUSEDSIGNAL */

  MULT18X18 #(.OUT_REG(1'b1)) block (
    .CLK(clk_i), .CE(1'b1), .RESET(1'b0), .DOUT(product),
    .A(SignedA ? 18'(signed'(a_i)) : 18'(a_i)), .ASIGN(SignedA), .ASEL(1'b0), .SIA('0),
    .B(18'(b_i)), .BSIGN(1'b0), .BSEL(1'b0), .SIB('0)
  );

  assign product_o = product[WidthA+WidthB-1:0];
endmodule
