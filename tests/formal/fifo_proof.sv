// `fifo` keeps queue_checker's rules. Every input is free.
module fifo_proof #(
  parameter int Width = 2,
  parameter int Depth = 16,
  parameter int Slack = 1,
  localparam int AddressBits = $clog2(Depth)
) (
  input logic                 clk_i,
  input logic                 offer_i,
  input logic [AddressBits:0] position_i,
  input logic [Width-1:0]     in_data_i,
  input logic                 out_ready_i
);
  logic rst, in_valid, in_ready, out_valid;
  logic [Width-1:0] out_data;

  power_on reset (.clk_i, .rst_o(rst));

  fifo #(.Width(Width), .Depth(Depth), .Slack(Slack)) dut (
    .clk_i, .rst_i(rst), .in_valid_i(in_valid), .in_ready_o(in_ready), .in_data_i,
    .out_valid_o(out_valid), .out_ready_i, .out_data_o(out_data));

  queue_checker #(.Width(Width), .Depth(Depth), .Slack(Slack)) rules (
    .checking_i(!rst), .clk_in_i(clk_i), .rst_in_i(rst), .offer_i, .position_i,
    .in_valid_o(in_valid), .in_ready_i(in_ready), .in_data_i,
    .clk_out_i(clk_i), .rst_out_i(rst), .out_valid_i(out_valid), .out_ready_i, .out_data_i(out_data));

  logic [AddressBits:0] read, ahead;  // the next word to leave the RAM; the watched one, from there
  assign read  = rules.popped_q + out_valid;
  assign ahead = rules.watched_q - read;

  always_comb begin
    if (!rst) begin
      ready_tells_the_room: assert (in_ready == (dut.count_q <= Depth - Slack));

      lemma_count: assert (rules.held == dut.count_q + out_valid && dut.count_q <= Depth);
      lemma_stored: assert (dut.stored_q == (dut.count_q != 0));
      lemma_write: assert (dut.write_q == AddressBits'(rules.pushed_q));
      lemma_read: assert (dut.read_q == AddressBits'(read));
      lemma_credit: assert (in_ready || dut.count_q + rules.credit_q + 0 <= Depth);
      lemma_word: assert (ahead >= dut.count_q ||
                          dut.words[AddressBits'(rules.watched_q)] == rules.word_q);
    end
  end
endmodule
