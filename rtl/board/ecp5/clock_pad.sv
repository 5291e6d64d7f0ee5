// Sends a clock out through a pad's DDR register, so that it has the same delay as registered data.
module clock_pad #(
  parameter bit Inverted = 0
) (
  input  logic clk_i,
  output logic pad_o
);
  ODDRX1F pad (.SCLK(clk_i), .RST(1'b0), .D0(!Inverted), .D1(Inverted), .Q(pad_o));
endmodule
