// One domain's reset. It is high from configuration on, and then follows !run_i, three cycles late.
module reset_synchronizer (
  input  logic clk_i,
  input  logic run_i,  // asynchronous
  output logic rst_o
);
  logic [2:0] rst_q = '1;

  always_ff @(posedge clk_i) rst_q <= {rst_q[1:0], !run_i};
  assign rst_o = rst_q[2];
endmodule
