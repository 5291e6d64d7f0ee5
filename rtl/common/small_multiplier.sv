// An unsigned multiplier made of adders. Within one cycle, they manage about five bits of `b_i`.
// Latency: 1 cycle.
module small_multiplier #(
  parameter int WidthA = 8,
  parameter int WidthB = 4
) (
  input  logic                     clk_i,
  input  logic [WidthA-1:0]        a_i,
  input  logic [WidthB-1:0]        b_i,
  output logic [WidthA+WidthB-1:0] product_o
);
  logic [WidthA+WidthB-1:0] sum;

  always_comb begin
    sum = '0;
    for (int i = 0; i < WidthB; i++) sum += $bits(sum)'(a_i) << i & {$bits(sum){b_i[i]}};
  end

  always_ff @(posedge clk_i) product_o <= sum;
endmodule
