// `pulse_crossing` gives one pulse for each pulse, between unrelated clocks. Every input is free.
module pulse_crossing_proof (
  input logic       clk_in_i,
  input logic       clk_out_i,
  input logic [1:0] release_i,
  input logic       offer_i
);
  // Three cycles hold at least this many edges, however the ends fall.
  localparam int Spacing = 2;
  localparam int Latency = 3;

  logic rst_in, rst_out, settled, pulse_in, pulse_out;
  logic [2:0] sent_q = '0, received_q = '0, owed;
  logic [Latency-1:0][2:0] sent_before_q = '0;  // at each of the last output edges

  overlapping_resets resets (
    .clk_a_i(clk_in_i), .clk_b_i(clk_out_i), .release_i,
    .rst_a_o(rst_in), .rst_b_o(rst_out), .settled_o(settled));

  pulse_crossing dut (
    .clk_in_i, .rst_in_i(rst_in), .pulse_i(pulse_in),
    .clk_out_i, .rst_out_i(rst_out), .pulse_o(pulse_out));

  assign pulse_in = offer_i && !rst_in && !rst_out && sent_before_q[Spacing-1] == sent_q;
  assign owed = sent_q - received_q;

  always_ff @(posedge clk_in_i) sent_q <= sent_q + pulse_in;

  always_ff @(posedge clk_out_i) begin
    sent_before_q <= {sent_before_q, sent_q};
    if (settled) received_q <= received_q + pulse_out;
  end

  always_comb begin
    if (settled) begin
      one_for_one_and_on_time: assert (3'(received_q + pulse_out) == sent_before_q[Latency-1]);

      carries_many: cover (&received_q);
      carries_two_at_once: cover (owed == 2);
    end
  end
endmodule
