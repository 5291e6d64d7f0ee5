// A block RAM with one write port and one read port, each on its own clock.
// Latency: 1 cycle. The read data arrives late in that cycle: at 100 MHz, register it at once.
// A read of the word being written gives undefined data on the chip, so callers discard it.
module block_ram #(
  parameter int Width = 32,
  parameter int Depth = 512
) (
  input  logic                     clk_write_i,
  input  logic                     write_i,
  input  logic [$clog2(Depth)-1:0] write_address_i,
  input  logic [Width-1:0]         write_data_i,
  input  logic                     clk_read_i,
  input  logic [$clog2(Depth)-1:0] read_address_i,
  output logic [Width-1:0]         read_data_o
);
  (* ram_style = "block", no_rw_check *) logic [Width-1:0] words[Depth];

  always_ff @(posedge clk_write_i) if (write_i) words[write_address_i] <= write_data_i;
  always_ff @(posedge clk_read_i) read_data_o <= words[read_address_i];
endmodule
