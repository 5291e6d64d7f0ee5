// A small queue whose taker has only a narrow choice to make in each cycle: the word follows later.
// Contract:   `room_o` falls while 3 more words still fit. `take_i` is allowed while `valid_o`.
// Latency:    2 cycles from `take_i` to its word, which stays until the next.
// Throughput: 1 word per cycle.
module answer_queue #(
  parameter int Width = 1
) (
  input  logic             clk_i,
  input  logic             rst_i,
  output logic             room_o,
  input  logic             valid_i,
  input  logic [Width-1:0] data_i,
  output logic             valid_o,
  input  logic             take_i,
  output logic [Width-1:0] data_o
);
  (* ram_style = "distributed" *) logic [Width-1:0] words[16];
  logic [3:0] write_q, read_q, count_q;
  logic took_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) words[write_q] <= data_i;
    if (valid_i) write_q <= write_q + 1'b1;
    if (took_q) {read_q, data_o} <= {read_q + 1'b1, words[read_q]};
    took_q  <= take_i;
    count_q <= count_q + 4'(valid_i) - 4'(took_q);
    room_o  <= count_q < 10;
    valid_o <= valid_i || count_q > (took_q ? 2 : 1) || valid_o && !take_i;
    if (rst_i) {write_q, read_q, count_q, took_q, valid_o} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (valid_i) never_overflows: assert (count_q != 15);
      if (take_i) takes_only_when_valid: assert (valid_o);
    end
  end
`endif
endmodule
