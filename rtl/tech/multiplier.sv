// A multiplier that fits one DSP block when neither operand is wider than 18 bits. `b_i` is
// unsigned; so are `a_i` and the product, unless SignedA.
// Latency: 1 cycle. The block takes most of that cycle: feed it straight from registers.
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
  if (SignedA) begin : g_signed
    always_ff @(posedge clk_i) product_o <= $bits(product_o)'(signed'(a_i) * signed'({1'b0, b_i}));
  end else begin : g_unsigned
    always_ff @(posedge clk_i) product_o <= a_i * b_i;
  end
endmodule
