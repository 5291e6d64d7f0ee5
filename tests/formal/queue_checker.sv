// The sender and the rules of a queue, seen at its ports. The two clocks may be one.
//
// It follows the word at one position in the stream. The position is free, so every word is checked.
module queue_checker #(
  parameter int Width = 8,
  parameter int Depth = 16,
  parameter int Slack = 1,
  parameter int Latency = 1,      // output edges that a word may wait unseen
  parameter int RoomLatency = 0,  // input edges that an empty queue may stay unready
  localparam type position_t = logic [$clog2(Depth):0]
) (
  input  logic             checking_i,

  input  logic             clk_in_i,
  input  logic             rst_in_i,
  input  logic             offer_i,     // free
  input  position_t        position_i,  // free
  output logic             in_valid_o,
  input  logic             in_ready_i,
  input  logic [Width-1:0] in_data_i,

  input  logic             clk_out_i,
  input  logic             rst_out_i,
  input  logic             out_valid_i,
  input  logic             out_ready_i,
  input  logic [Width-1:0] out_data_i
);
  position_t pushed_q, popped_q, held, watched_q;
  position_t credit_q;  // words that the sender may yet send against the warning
  logic [Width-1:0] word_q;
  logic [2:0] unseen_q, unready_q;
  logic push, stalled_q, was_full_q;

  assign in_valid_o = offer_i && (Slack == 1 || in_ready_i || credit_q != 0);
  assign push = in_valid_o && (in_ready_i || Slack > 1);
  assign held = pushed_q - popped_q;

  always_ff @(posedge clk_in_i) begin
    if (push) pushed_q <= pushed_q + 1'b1;
    if (push && pushed_q == watched_q) word_q <= in_data_i;
    credit_q  <= in_ready_i ? position_t'(Slack - 1) : credit_q - position_t'(push);
    unready_q <= held == 0 && !in_ready_i && !push ? unready_q + 1'b1 : '0;
    if (rst_in_i) {pushed_q, credit_q, unready_q} <= '0;
    if (rst_in_i) watched_q <= position_i;
  end

  always_ff @(posedge clk_out_i) begin
    if (out_valid_i && out_ready_i) popped_q <= popped_q + 1'b1;
    stalled_q <= out_valid_i && !out_ready_i;
    unseen_q  <= held != 0 && !out_valid_i ? unseen_q + 1'b1 : '0;
    if (held == Depth + 1) was_full_q <= 1'b1;
    if (rst_out_i) {popped_q, stalled_q, unseen_q, was_full_q} <= '0;
  end

  always_comb begin
    if (checking_i) begin
      never_overfull: assert (held <= Depth + 1);
      invents_no_word: assert (!out_valid_i || held != 0);
      keeps_data_and_order: assert (!(out_valid_i && popped_q == watched_q) || out_data_i == word_q);
      holds_its_output: assert (!stalled_q || out_valid_i);
      delivers_in_time: assert (unseen_q <= Latency && (unseen_q < Latency || out_valid_i));
      makes_room_in_time: assert (unready_q <= RoomLatency);

      fills: cover (held == Depth + 1);
      drains_again: cover (was_full_q && held == 0);
      delivers_a_watched_word: cover (out_valid_i && popped_q == watched_q && &watched_q);
      uses_all_its_slack: cover (!in_ready_i && credit_q == 0);
    end
  end
endmodule
