// An unsigned multiplier that fits one DSP block when neither operand is wider than 18 bits.
// Latency: 1 cycle. The block takes most of that cycle: feed it straight from registers.
module multiplier #(
  parameter int WidthA = 18,
  parameter int WidthB = 18
) (
  input  logic                     clk_i,
  input  logic [WidthA-1:0]        a_i,
  input  logic [WidthB-1:0]        b_i,
  output logic [WidthA+WidthB-1:0] product_o
);
  always_ff @(posedge clk_i) product_o <= a_i * b_i;
endmodule
