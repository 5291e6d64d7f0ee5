// A small queue between two unrelated clocks, in distributed RAM, with a registered output.
// Contract:   a word moves on a clock edge with valid and ready both high. It holds Depth words
//             and one more in the output register. No output depends on an input in the same cycle.
//             Both resets must be high together for at least four cycles of the slower clock.
// Latency:    1 input cycle and 3 output cycles. Freed room shows 4 input cycles later.
// Throughput: 1 word per cycle of the slower clock, given a Depth of 16.
// Crossings:  only the Gray-coded positions cross; a word is at rest before its position arrives.
module async_fifo #(
  parameter int Width = 8,
  parameter int Depth = 16,  // a power of two
  parameter int Slack = 1    // in_ready_o falls while this many words, less one, still fit
) (
  input  logic             clk_in_i,
  input  logic             rst_in_i,
  input  logic             in_valid_i,
  output logic             in_ready_o,  // with Slack above 1, a warning: every valid word is taken
  input  logic [Width-1:0] in_data_i,

  input  logic             clk_out_i,
  input  logic             rst_out_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [Width-1:0] out_data_o
);
  localparam int AddressBits = $clog2(Depth);
  typedef logic [AddressBits:0] position_t;  // the extra bit tells full from empty
  localparam position_t Limit = position_t'(Depth - Slack);

  function automatic position_t to_gray(position_t binary);
    return binary ^ (binary >> 1);
  endfunction

  function automatic position_t from_gray(position_t gray);
    for (int i = 0; i <= AddressBits; i++) from_gray[i] = ^(gray >> i);
  endfunction

  (* ram_style = "distributed" *) logic [Width-1:0] words[Depth];
  position_t write_q, write_gray_q, read_gray_seen, read_seen_q, used;  // input side
  position_t read_q, read_gray_q, write_gray_seen;                      // output side
  logic push, stored, advance;

  synchronizer #(.Width(AddressBits + 1)) read_crossing (
    .clk_i(clk_in_i), .async_i(read_gray_q), .sync_o(read_gray_seen)
  );
  synchronizer #(.Width(AddressBits + 1)) write_crossing (
    .clk_i(clk_out_i), .async_i(write_gray_q), .sync_o(write_gray_seen)
  );

  assign push = in_valid_i && (in_ready_o || Slack > 1);
  assign used = write_q - read_seen_q;

  always_ff @(posedge clk_in_i) begin
    if (push) begin
      words[write_q[AddressBits-1:0]] <= in_data_i;
      write_q      <= write_q + 1'b1;
      write_gray_q <= to_gray(write_q + 1'b1);
    end
    read_seen_q <= from_gray(read_gray_seen);
    in_ready_o  <= push ? used < Limit : used <= Limit;
    if (rst_in_i) begin
      {write_q, write_gray_q, read_seen_q} <= '0;
      in_ready_o <= 1'b1;
    end
  end

  assign stored  = read_gray_q != write_gray_seen;
  assign advance = !out_valid_o || out_ready_i;

  always_ff @(posedge clk_out_i) begin
    if (advance) begin
      out_data_o  <= words[read_q[AddressBits-1:0]];
      out_valid_o <= stored;
    end
    if (advance && stored) begin
      read_q      <= read_q + 1'b1;
      read_gray_q <= to_gray(read_q + 1'b1);
    end
    if (rst_out_i) {read_q, read_gray_q, out_valid_o} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk_in_i) begin
    if (!rst_in_i) begin
      if (push) never_overflows: assert (!used[AddressBits]);
    end
  end
`endif
endmodule
