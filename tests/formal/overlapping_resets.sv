// The resets of a proof with two unrelated clocks: high together for four cycles of the slower
// one, after which each may fall on any edge of its own clock. The design starts in any state.
module overlapping_resets (
  input  logic       clk_a_i,
  input  logic       clk_b_i,
  input  logic [1:0] release_i,  // free
  output logic       rst_a_o,
  output logic       rst_b_o,
  output logic       settled_o   // the four cycles are over
);
  localparam int Cycles = 4;

  // A clock's edge counts only once the other has caught up, so both advance at the slower's pace.
  logic [2:0] a_q = '0, b_q = '0;
  logic rst_a_q = 1'b1, rst_b_q = 1'b1;

  always_ff @(posedge clk_a_i) begin
    if (a_q <= b_q && a_q < Cycles) a_q <= a_q + 1'b1;
    if (settled_o && release_i[0]) rst_a_q <= 1'b0;
  end

  always_ff @(posedge clk_b_i) begin
    if (b_q <= a_q && b_q < Cycles) b_q <= b_q + 1'b1;
    if (settled_o && release_i[1]) rst_b_q <= 1'b0;
  end

  assign {rst_a_o, rst_b_o} = {rst_a_q, rst_b_q};
  assign settled_o = a_q == Cycles && b_q == Cycles;

  always_comb begin
    lemma_in_step: assert (a_q <= Cycles && b_q <= Cycles && a_q <= b_q + 1 && b_q <= a_q + 1);
    lemma_held: assert (settled_o || (rst_a_o && rst_b_o));
  end
endmodule
