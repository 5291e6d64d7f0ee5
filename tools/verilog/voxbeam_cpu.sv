// `cpu` and its bridge to the mem bus, with no debug port and with ports that need no package.
// cpu_pkg and mem_pkg have the buses' rules. The two clocks may be one.
module voxbeam_cpu #(
  parameter int CacheBytes = 16384,  // of each cache
  parameter int RamBytes   = regs_pkg::RamSize
) (
  input  logic        clk_cpu_i,
  input  logic        rst_cpu_i,
  input  logic        timer_irq_i,
  input  logic        external_irq_i,
  // Everything outside RAM, and so the first instructions.
  output logic        io_valid_o,
  output logic        io_write_o,
  output logic [31:0] io_address_o,
  output logic [3:0]  io_strobe_o,
  output logic [31:0] io_wdata_o,
  input  logic        io_error_i,
  input  logic [31:0] io_rdata_i,

  input  logic        clk_mem_i,
  input  logic        rst_mem_i,
  output logic        mem_valid_o,
  input  logic        mem_ready_i,
  output logic        mem_write_o,
  output logic [21:0] mem_line_o,
  input  logic        mem_wnext_i,
  output logic [31:0] mem_wdata_o,
  output logic [3:0]  mem_wstrobe_o,
  input  logic        mem_rvalid_i,
  input  logic [31:0] mem_rdata_i
);
  cpu_pkg::ram_request_t ram_request;
  cpu_pkg::ram_response_t ram_response;

  logic [63:0] time_q;  // the `time` CSR counts clocks

  always_ff @(posedge clk_cpu_i) time_q <= rst_cpu_i ? '0 : time_q + 1'b1;

  /* verilator lint_off PINCONNECTEMPTY */  // nothing watches the CPU
  cpu #(
    .InstructionCacheBytes(CacheBytes), .DataCacheBytes(CacheBytes), .RamBytes(RamBytes)
  ) cpu (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu_i),
    .software_irq_i(1'b0), .timer_irq_i, .external_irq_i, .time_i(time_q),
    .bus_request_o({io_valid_o, io_write_o, io_address_o, io_strobe_o, io_wdata_o}),
    .bus_response_i({io_error_i, io_rdata_i}),
    .ram_request_o(ram_request), .ram_response_i(ram_response),
    .probe_index_i('0), .probe_o(), .brake_i('0), .brake_o(), .view_i('0), .view_o(),
    .peek_i('0), .peek_o(), .debug_request_i('0), .debug_response_o(), .retire_o());
  /* verilator lint_on PINCONNECTEMPTY */

  cpu_memory_bridge bridge (
    .clk_cpu_i, .rst_cpu_i, .ram_request_i(ram_request), .ram_response_o(ram_response),
    .clk_ray_i(clk_mem_i), .rst_ray_i(rst_mem_i),
    .mem_request_o({mem_valid_o, mem_write_o, mem_line_o, mem_wdata_o, mem_wstrobe_o}),
    .mem_response_i({mem_ready_i, mem_wnext_i, mem_rvalid_i, mem_rdata_i}));
endmodule
