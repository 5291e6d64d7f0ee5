// Both kinds of queue behind one set of ports, so that one model tests them.
module queues (
  input  logic        crossing_i,  // 1: async_fifo. 0: fifo, which has only clk_in_i
  input  logic        clk_in_i,
  input  logic        clk_out_i,
  input  logic        rst_i,
  input  logic        in_valid_i,
  output logic        in_ready_o,
  input  logic [15:0] in_data_i,
  output logic        out_valid_o,
  input  logic        out_ready_i,
  output logic [15:0] out_data_o
);
  logic [1:0] in_ready, out_valid;
  logic [1:0][15:0] out_data;

  fifo #(.Width(16), .Depth(16)) plain (
    .clk_i(clk_in_i), .rst_i,
    .in_valid_i, .in_ready_o(in_ready[0]), .in_data_i,
    .out_valid_o(out_valid[0]), .out_ready_i, .out_data_o(out_data[0])
  );

  async_fifo #(.Width(16), .Depth(16)) crossing (
    .clk_in_i, .rst_in_i(rst_i), .in_valid_i, .in_ready_o(in_ready[1]), .in_data_i,
    .clk_out_i, .rst_out_i(rst_i),
    .out_valid_o(out_valid[1]), .out_ready_i, .out_data_o(out_data[1])
  );

  assign in_ready_o  = in_ready[crossing_i];
  assign out_valid_o = out_valid[crossing_i];
  assign out_data_o  = out_data[crossing_i];
endmodule
