// Rises once its input has been high for 2^Bits cycles, and falls with it.
module long_press #(
  parameter int Bits = 26
) (
  input  logic clk_i,
  input  logic held_i,  // asynchronous
  output logic long_o
);
  logic [Bits:0] count_q;
  logic held;

  synchronizer crossing (.clk_i, .async_i(held_i), .sync_o(held));

  always_ff @(posedge clk_i) begin
    if (!held) count_q <= '0;
    else if (!long_o) count_q <= count_q + 1'b1;
  end

  assign long_o = count_q[Bits];
endmodule
