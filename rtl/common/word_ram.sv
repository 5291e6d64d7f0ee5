// A RAM with one write port and one read port: distributed if it is shallow, and else in blocks.
// Contract: as block_ram's.
// Latency:  1 cycle.
module word_ram #(
  parameter int Width = 1,
  parameter int Depth = 512
) (
  input  logic                     clk_i,
  input  logic                     write_i,
  input  logic [$clog2(Depth)-1:0] write_address_i,
  input  logic [Width-1:0]         write_data_i,
  input  logic [$clog2(Depth)-1:0] read_address_i,
  output logic [Width-1:0]         read_data_o
);
  if (Depth > 32) begin : g_blocks
    block_ram #(.Width(Width), .Depth(Depth)) ram (.clk_write_i(clk_i), .clk_read_i(clk_i), .*);
  end else begin : g_distributed
    (* ram_style = "distributed" *) logic [Width-1:0] words[Depth];
    logic [$clog2(Depth)-1:0] read_q;

    always_ff @(posedge clk_i) begin
      if (write_i) words[write_address_i] <= write_data_i;
      read_q <= read_address_i;
    end
    assign read_data_o = words[read_q];
  end
endmodule
