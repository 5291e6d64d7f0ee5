// The CPU with the smaller caches, 1 MiB of RAM and its bridge, with a port for each field.
module cpu_bench (
  input  logic                   quick_i,  // which of two CPUs is used; it never changes
  input  logic                   clk_cpu_i,
  input  logic                   clk_ray_i,
  input  logic                   rst_i,
  output mem_pkg::mem_request_t  mem_request_o,
  input  mem_pkg::mem_response_t mem_response_i,

  output logic                   bus_valid_o, bus_write_o,
  output logic [31:0]            bus_address_o, bus_wdata_o,
  output logic [3:0]             bus_strobe_o,
  input  logic                   bus_error_i,
  input  logic [31:0]            bus_rdata_i,
  input  logic                   software_irq_i, timer_irq_i, external_irq_i,

  input  logic [4:0]             probe_index_i,
  output logic [31:0]            probe_pc_o, probe_value_o,

  // The brake holds the CPU, and a pulse has the peek port read the start of RAM.
  input  logic                   hold_i, peek_i,

  input  logic                   debug_halt_i, debug_valid_i, debug_write_i,
  input  logic [2:0]             debug_command_i,
  input  logic [31:0]            debug_address_i, debug_wdata_i,
  output logic                   debug_halted_o, debug_done_o, debug_error_o,
  output logic [31:0]            debug_rdata_o,

  output logic                   retire_valid_o, retire_trap_o,
  output logic [31:0]            retire_pc_o, retire_instruction_o,
  output logic [31:0]            retire_address_o, retire_value_o,
  output logic [4:0]             retire_rd_o,
  output logic [3:0]             retire_strobe_o
);
  cpu_pkg::peek_response_t peek;
  logic peeking_q;

  always_ff @(posedge clk_cpu_i) peeking_q <= !rst_i && (peek_i || peeking_q && !peek.taken);

  cpu_pkg::ram_request_t ram_request;
  cpu_pkg::ram_response_t ram_response;

  typedef struct packed {
    cpu_pkg::bus_request_t    bus;
    cpu_pkg::ram_request_t    ram;
    cpu_pkg::probe_t          probe;
    cpu_pkg::peek_response_t  peek;
    cpu_pkg::debug_response_t debug;
    cpu_pkg::retire_t         retire;
  } outputs_t;

  outputs_t outputs[2];
  logic caught;

  assign {bus_valid_o, bus_write_o, bus_address_o, bus_strobe_o, bus_wdata_o, ram_request,
          probe_pc_o, probe_value_o, peek,
          debug_halted_o, caught, debug_done_o, debug_error_o, debug_rdata_o,
          retire_valid_o, retire_trap_o, retire_pc_o, retire_instruction_o,
          retire_rd_o, retire_strobe_o, retire_address_o, retire_value_o} = outputs[quick_i];

  for (genvar quick = 0; quick < 2; quick++) begin : g_build
    logic used;

    assign used = quick_i == 1'(quick);

    cpu #(.InstructionCacheBytes(4096), .DataCacheBytes(4096), .RamBytes(1 << 20), .Quick(1'(quick))) core (
      .clk_i           (clk_cpu_i),
      .rst_i           (rst_i || !used),
      .bus_request_o   (outputs[quick].bus),
      .bus_response_i  ({bus_error_i, bus_rdata_i}),
      .ram_request_o   (outputs[quick].ram),
      .ram_response_i  (ram_response),
      .software_irq_i,
      .timer_irq_i,
      .external_irq_i,
      .time_i          ('0),
      .probe_index_i,
      .probe_o         (outputs[quick].probe),
      .brake_i         ({hold_i, 34'd0}),
      .brake_o         (),
      .view_i          ('0),
      .view_o          (),
      .peek_i          ({peeking_q, mem_pkg::line_t'(0)}),
      .peek_o          (outputs[quick].peek),
      .debug_request_i ({debug_halt_i, cpu_pkg::catch_t'(0), debug_valid_i, debug_command_i, debug_write_i,
                         debug_address_i, debug_wdata_i}),
      .debug_response_o(outputs[quick].debug),
      .retire_o        (outputs[quick].retire)
    );
  end

  cpu_memory_bridge bridge (
    .clk_cpu_i,
    .rst_cpu_i     (rst_i),
    .ram_request_i (ram_request),
    .ram_response_o(ram_response),
    .clk_ray_i,
    .rst_ray_i     (rst_i),
    .mem_request_o,
    .mem_response_i
  );
endmodule
