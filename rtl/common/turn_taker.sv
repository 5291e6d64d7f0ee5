// Tells each of 3 / Pace ways which of three things it has now: one each, or all three in turn, the
// first beside `valid_i`.
module turn_taker #(
  parameter int Pace = 3  // or 1
) (
  /* verilator lint_off UNUSEDSIGNAL */  // at a pace of 1
  input  logic                   clk_i,
  input  logic                   valid_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [3/Pace-1:0][1:0] turn_o
);
  if (Pace == 1) begin : g_one_each
    assign turn_o = {2'd2, 2'd1, 2'd0};
  end else begin : g_in_turn
    logic valid_q;

    always_ff @(posedge clk_i) valid_q <= valid_i;
    assign turn_o = valid_i ? 2'd0 : valid_q ? 2'd1 : 2'd2;
  end
endmodule
