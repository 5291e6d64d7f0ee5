// A Wishbone B4 classic slave in front of the register bus, whose rules are in io_pkg.
// Contract: the port and its granularity are 32 bits, and the address counts words. A master of the
//           pipelined kind takes `stall` from `cyc && !ack`.
// Latency:  each access is acknowledged in its second cycle.
module voxbeam_wishbone_port (
  input  wire        clk_i,
  input  wire        rst_i,
  input  wire        wb_cyc_i,
  input  wire        wb_stb_i,
  input  wire [13:0] wb_adr_i,
  output wire        wb_ack_o,
  output wire        io_valid_o,
  output wire [15:0] io_offset_o
);
  reg  answering_q;
  wire asked = wb_cyc_i && wb_stb_i;

  assign io_valid_o  = asked && !answering_q && !rst_i;
  assign io_offset_o = {wb_adr_i, 2'b00};
  assign wb_ack_o    = asked && answering_q;

  always @(posedge clk_i) answering_q <= io_valid_o;
endmodule
