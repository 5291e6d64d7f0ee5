// A queue in block RAM, or a plain `fifo` if it is shallow. Its sender keeps it from overflowing.
// Contract:   it holds Depth words. A word leaves on a clock edge with valid and ready both high.
// Throughput: 1 word per cycle.
module deep_fifo #(
  parameter int Width = 1,
  parameter int Depth = 512  // a power of two
) (
  input  logic             clk_i,
  input  logic             rst_i,
  input  logic             in_valid_i,
  input  logic [Width-1:0] in_data_i,
  output logic             out_valid_o,
  input  logic             out_ready_i,
  output logic [Width-1:0] out_data_o
);
  if (Depth <= 32) begin : g_shallow
    /* verilator lint_off PINCONNECTEMPTY */  // by the contract
    fifo #(.Width(Width), .Depth(Depth)) queue (.in_ready_o(), .*);
    /* verilator lint_on PINCONNECTEMPTY */
  end else begin : g_deep
    logic [$clog2(Depth):0] write_q, read_q;
    logic [Width-1:0] word_1, word_2;
    logic [2:1] reads_q;
    logic room, reads;

    assign reads = room && read_q != write_q;

    block_ram #(.Width(Width), .Depth(Depth)) ram (
      .clk_write_i(clk_i), .write_i(in_valid_i), .write_address_i(write_q[$clog2(Depth)-1:0]),
      .write_data_i(in_data_i),
      .clk_read_i(clk_i), .read_address_i(read_q[$clog2(Depth)-1:0]), .read_data_o(word_1));
    fifo #(.Width(Width), .Slack(4)) head (
      .clk_i, .rst_i, .in_valid_i(reads_q[2]), .in_ready_o(room), .in_data_i(word_2),
      .out_valid_o, .out_ready_i, .out_data_o);

    always_ff @(posedge clk_i) begin
      if (in_valid_i) write_q <= write_q + 1'b1;
      if (reads) read_q <= read_q + 1'b1;
      {reads_q, word_2} <= {reads_q[1], reads, word_1};
      if (rst_i) {write_q, read_q, reads_q} <= '0;
    end

`ifndef SYNTHESIS
    always_ff @(posedge clk_i) begin
      if (!rst_i && in_valid_i) never_overflows: assert (write_q != (read_q ^ $bits(read_q)'(Depth)));
    end
`endif
  end
endmodule
