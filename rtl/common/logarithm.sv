// 16 times the base-2 logarithm, in straight lines between the powers of two. That of 0 is 0.
// Latency: 2 cycles. The output holds until the next input has come through.
module logarithm #(
  parameter int Width = 18
) (
  input  logic             clk_i,
  input  logic             valid_i,
  input  logic [Width-1:0] value_i,
  output logic [8:0]       logarithm_o
);
  logic [Width-1:0] value_q;
  logic [4:0] top_q;
  logic valid_q;

  always_ff @(posedge clk_i) begin
    valid_q <= valid_i;
    if (valid_i) begin
      value_q <= value_i;
      top_q   <= '0;
      for (int i = 1; i < Width; i++) if (value_i[i]) top_q <= 5'(i);
    end
    if (valid_q) logarithm_o <= {top_q, 4'({value_q, 4'd0} >> top_q)};
  end
endmodule
