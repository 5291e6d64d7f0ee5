// Copies 256 aligned bytes of RAM through the CPU's peek port, for the memory page.
// Contract: a start while it is busy is ignored, since the memory still owes it words.
// Latency:  1 cycle from index_i to word_o.
module memory_window (
  input  logic                    clk_i,
  input  logic                    rst_i,  // with the CPU's
  input  logic                    start_i,
  input  mem_pkg::line_t          first_line_i,
  output logic                    busy_o,
  output cpu_pkg::peek_request_t  peek_o,
  input  cpu_pkg::peek_response_t peek_i,
  input  logic [5:0]              index_i,
  output logic [31:0]             word_o
);
  logic [5:0] count_q;  // of words that have arrived
  logic asking_q;

  assign peek_o = '{valid: asking_q, line: first_line_i | mem_pkg::line_t'({count_q[5:3], 1'b0})};

  always_ff @(posedge clk_i) begin
    if (start_i && !busy_o) {busy_o, asking_q} <= '1;
    if (peek_i.taken) asking_q <= 1'b0;
    if (peek_i.valid) begin
      count_q <= count_q + 1'b1;
      if (&count_q[2:0]) {busy_o, asking_q} <= {2{!(&count_q)}};
    end
    if (rst_i) {busy_o, asking_q, count_q} <= '0;
  end

  block_ram #(.Width(32), .Depth(64)) copy (
    .clk_write_i    (clk_i),
    .write_i        (peek_i.valid),
    .write_address_i(count_q),
    .write_data_i   (peek_i.word),
    .clk_read_i     (clk_i),
    .read_address_i (index_i),
    .read_data_o    (word_o)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk_i) begin
    if (!rst_i) begin
      if (peek_i.taken) taken_only_when_asked: assert (asking_q);
      if (peek_i.valid) words_were_asked_for: assert (busy_o);
    end
  end
`endif
endmodule
