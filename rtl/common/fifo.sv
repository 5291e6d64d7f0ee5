// A small queue in distributed RAM, with a registered output.
// Contract:   a word moves on a clock edge with valid and ready both high. It holds Depth words
//             and one more in the output register. No output depends on an input in the same cycle.
// Latency:    2 cycles.
// Throughput: 1 word per cycle.
module fifo #(
  parameter int Width = 8,
  parameter int Depth = 16,  // a power of two
  parameter int Slack = 1    // in_ready_o falls while this many words, less one, still fit
) (
  input  logic             clk_i,
  input  logic             rst_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,  // with Slack above 1, a warning: every valid word is taken
  input  logic [Width-1:0] in_data_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [Width-1:0] out_data_o
);
  localparam int AddressBits = $clog2(Depth);
  localparam logic [AddressBits:0] Limit = (AddressBits + 1)'(Depth - Slack);

  (* ram_style = "distributed" *) logic [Width-1:0] words[Depth];
  logic [AddressBits-1:0] write_q, read_q;
  logic [AddressBits:0] count_q;  // words in the RAM
  logic stored_q;                 // count_q is not 0
  logic push, pop;

  assign push = in_valid_i && (in_ready_o || Slack > 1);
  assign pop  = stored_q && (!out_valid_o || out_ready_i);

  always_ff @(posedge clk_i) begin
    if (push) words[write_q] <= in_data_i;
    if (!out_valid_o || out_ready_i) out_data_o <= words[read_q];
  end

  always_ff @(posedge clk_i) begin
    if (push) write_q <= write_q + 1'b1;
    if (pop) read_q <= read_q + 1'b1;
    if (push && !pop) begin
      count_q    <= count_q + 1'b1;
      stored_q   <= 1'b1;
      in_ready_o <= count_q < Limit;
    end else if (pop && !push) begin
      count_q    <= count_q - 1'b1;
      stored_q   <= count_q != 1;
      in_ready_o <= count_q <= Limit + 1'b1;
    end
    out_valid_o <= stored_q || (out_valid_o && !out_ready_i);
    if (rst_i) begin
      {write_q, read_q, count_q, stored_q, out_valid_o} <= '0;
      in_ready_o <= 1'b1;
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (push) never_overflows: assert (!count_q[AddressBits]);
    end
  end
`endif
endmodule
