// Adds three terms, which come all at once or one after another, the first beside `valid_i`.
// Latency: 3 cycles.
module sum_of_three #(
  parameter int Width = 1,
  parameter int Pace  = 3   // or 1
) (
  input  logic                         clk_i,
  /* verilator lint_off UNUSEDSIGNAL */  // at a pace of 1
  input  logic                         valid_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  logic [3/Pace-1:0][Width-1:0] terms_i,
  output logic [Width-1:0]             sum_o
);
  if (Pace == 1) begin : g_at_once
    logic [2:0][Width-1:0] terms_q;
    logic [Width-1:0] two_q, third_q;

    always_ff @(posedge clk_i) begin
      terms_q          <= terms_i;
      {two_q, third_q} <= {terms_q[0] + terms_q[1], terms_q[2]};
      sum_o            <= two_q + third_q;
    end
  end else begin : g_in_turn
    always_ff @(posedge clk_i) sum_o <= (valid_i ? '0 : sum_o) + terms_i;
  end
endmodule
