// The reset of a proof with one clock. The design starts in any state at all, so what is proved
// from here also holds after every later reset.
module power_on #(
  parameter int Cycles = 1
) (
  input  logic clk_i,
  output logic rst_o
);
  logic [Cycles-1:0] left_q = '1;

  always_ff @(posedge clk_i) left_q <= Cycles'({1'b0, left_q} >> 1);
  assign rst_o = left_q[0];
endmodule
