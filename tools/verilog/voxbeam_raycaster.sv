// `raycaster` with ports that need no package. io_pkg and mem_pkg have the buses' rules.
module voxbeam_raycaster #(
  parameter int Lanes   = 4,
  parameter int Effects = 0,
  parameter int Width   = regs_pkg::ScreenWidth,
  parameter int Height  = regs_pkg::ScreenHeight
) (
  input  logic        clk_cpu_i,
  input  logic        rst_cpu_i,
  input  logic        io_valid_i,
  input  logic        io_write_i,
  input  logic [15:0] io_offset_i,
  input  logic [31:0] io_wdata_i,
  output logic [31:0] io_rdata_o,
  output logic        idle_o,

  input  logic        clk_ray_i,
  input  logic        rst_ray_i,
  // Only reads.
  output logic        fetch_valid_o,
  input  logic        fetch_ready_i,
  output logic [21:0] fetch_line_o,
  input  logic        fetch_rvalid_i,
  input  logic [31:0] fetch_rdata_i,
  // Only writes, of whole lines.
  output logic        store_valid_o,
  input  logic        store_ready_i,
  output logic [21:0] store_line_o,
  input  logic        store_wnext_i,
  output logic [31:0] store_wdata_o
);
  /* verilator lint_off UNUSEDSIGNAL */  // the fields that are constant
  mem_pkg::mem_request_t fetch, store;
  /* verilator lint_on UNUSEDSIGNAL */

  assign {fetch_valid_o, fetch_line_o} = {fetch.valid, fetch.line};
  assign {store_valid_o, store_line_o, store_wdata_o} = {store.valid, store.line, store.wdata};

  /* verilator lint_off PINCONNECTEMPTY */  // the counters are registers too
  raycaster #(.Lanes(Lanes), .Effects(Effects), .Width(Width), .Height(Height)) raycaster (
    .io_i('{valid: io_valid_i, write: io_write_i, offset: io_offset_i, strobe: '1, wdata: io_wdata_i}),
    .fetch_request_o(fetch),
    .fetch_response_i('{ready: fetch_ready_i, wnext: 1'b0, rvalid: fetch_rvalid_i, rdata: fetch_rdata_i}),
    .store_request_o(store),
    .store_response_i('{ready: store_ready_i, wnext: store_wnext_i, rvalid: 1'b0, rdata: '0}),
    .counters_o(), .*);
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
