// Blends two 8-bit levels: `from_i` at weight 0, `to_i` at weight 256, rounded down.
// Latency: 3 cycles.
module blender (
  input  logic       clk_i,
  input  logic [7:0] from_i,
  input  logic [7:0] to_i,
  input  logic [8:0] weight_i,
  output logic [7:0] level_o
);
  logic [15:0] difference_q;
  logic [8:0] weight_q;
  logic [7:0] from;
  /* verilator lint_off UNUSEDSIGNAL */  // modulo 2^16 the unsigned product is the signed one
  logic [24:0] product;
  /* verilator lint_on UNUSEDSIGNAL */

  multiplier #(.WidthA(16), .WidthB(9)) weigh (
    .clk_i, .a_i(difference_q), .b_i(weight_q), .product_o(product));
  delay_line #(.Width(8), .Cycles(2)) from_delay (.clk_i, .data_i(from_i), .data_o(from));

  always_ff @(posedge clk_i) begin
    difference_q <= 16'(signed'({1'b0, to_i} - {1'b0, from_i}));
    weight_q     <= weight_i;
    level_o      <= from + product[15:8];
  end
endmodule
