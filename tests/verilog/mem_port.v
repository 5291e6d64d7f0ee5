// The memory's end of a mem bus, one line at a time. The bench moves word `word_o` in each beat.
module mem_port (
  input         clk_i,
  input         valid_i,
  input         write_i,
  input  [21:0] line_i,
  output        ready_o,
  output        wnext_o,
  output        rvalid_o,
  output reg [23:0] word_o
);
  reg busy = 0, writing = 0;

  assign ready_o  = valid_i && !busy;
  assign wnext_o  = busy && writing;
  assign rvalid_o = busy && !writing;

  initial word_o = 0;
  always @(posedge clk_i) begin
    if (ready_o) {busy, writing, word_o} <= {1'b1, write_i, line_i, 2'd0};
    else if (busy) {busy, word_o} <= {word_o[1:0] != 3, word_o + 1'b1};
  end
endmodule
