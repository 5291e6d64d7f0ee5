// The whole console, without its clocks and pads.
// Contract: the three clocks are unrelated. The three resets must all be high together for at least
//           8 cycles of the slowest clock, and may end in any order.
module soc #(
  parameter int Lanes           = 6,
  parameter bit Effects         = 0,
  parameter int Without         = 0,      // the bits of raycaster.effects that it lacks all the same
  parameter int Pace            = 3,      // these two are the raycaster's
  parameter int Rings           = 4,
  parameter int CacheBytes      = 16384,  // each of the CPU's two
  parameter bit Compact         = 0,      // a plainer CPU, smaller caches of voxels, less to debug with
  parameter bit FewButtons      = 0,      // these four are as in system.board
  parameter int UsbSockets      = 1,
  parameter bit Sound           = 1,
  parameter bit Pad             = 0,
  parameter int Raster          = display_pkg::RasterSvga,
  parameter int RayHz           = regs_pkg::RayHz,
  parameter int SdramRowBits    = 13,
  parameter int SdramColumnBits = 9,
  parameter int SdramDataBits   = 16
) (
  input  logic                       clk_cpu_i,
  input  logic                       rst_cpu_i,
  input  logic [6:0]                 buttons_i,  // as in system.buttons; asynchronous, bouncing
  output logic [7:0]                 leds_o,
  input  logic                       uart_rx_i,  // asynchronous
  output logic                       uart_tx_o,
  output logic                       flash_cs_n_o,  // the flash's pads have no registers
  output logic                       flash_sck_o,
  output logic                       flash_mosi_o,
  input  logic                       flash_miso_i,
  input  io_pkg::sockets_in_t        sockets_i,
  output io_pkg::sockets_out_t       sockets_o,
  output logic [3:0]                 sdram_phase_o,  // for the board: system.sdram_capture.phase
  input  cpu_pkg::debug_request_t    debug_request_i,
  output cpu_pkg::debug_response_t   debug_response_o,
  output cpu_pkg::retire_t           retire_o,

  // Each SDRAM signal needs one register in its pad: in a simulation, sim/pins/sdram_pads.hpp.
  input  logic                       clk_ray_i,
  input  logic                       clk_raycaster_i,  // clk_ray_i; a simulator may stop it at rest
  input  logic                       rst_ray_i,
  output sdram_pkg::command_e        sdram_command_o,
  output logic [1:0]                 sdram_bank_o,
  output logic [SdramRowBits-1:0]    sdram_address_o,
  output logic [SdramDataBits/8-1:0] sdram_dqm_o,
  output logic                       sdram_dq_enable_o,
  output logic [SdramDataBits-1:0]   sdram_dq_o,
  input  logic [SdramDataBits-1:0]   sdram_dq_i,

  input  logic                       clk_pix_i,
  input  logic                       rst_pix_i,
  output display_pkg::video_t        video_o
);
  localparam int RamBytes = (4 * SdramDataBits / 8) << (SdramRowBits + SdramColumnBits);

  cpu_pkg::bus_request_t bus_request;
  cpu_pkg::bus_response_t bus_response;
  cpu_pkg::ram_request_t ram_request;
  cpu_pkg::ram_response_t ram_response;
  cpu_pkg::probe_t probe;
  logic [4:0] probe_index;
  cpu_pkg::brake_request_t brake_request;
  cpu_pkg::brake_response_t brake_response;
  cpu_pkg::view_request_t view_request;
  cpu_pkg::view_response_t view_response;
  cpu_pkg::peek_request_t peek_request;
  cpu_pkg::peek_response_t peek_response;
  display_pkg::page_status_t page_status;
  display_pkg::page_feed_t page_feed;
  settings_pkg::counters_t ray_counters;
  cpu_pkg::debug_request_t bridge_request, debug_request;
  /* verilator lint_off UNUSEDSIGNAL */  // if Compact
  io_pkg::line_heard_t line_heard;
  logic fatal;
  /* verilator lint_on UNUSEDSIGNAL */
  io_pkg::line_use_t line_use;
  logic [63:0] mtime;
  logic rst_core, buttons_taken;
  logic software_interrupt, timer_interrupt, external_interrupt, display_flipped, raycaster_idle;
  logic [6:0] debounced_buttons;
  io_pkg::io_request_t display_io, text_io, raycaster_io, debugger_io;
  logic [31:0] display_rdata, text_rdata, raycaster_rdata, debugger_rdata, watched_register;
  mem_pkg::mem_request_t scan_request, cpu_request, fetch_request, store_request;
  mem_pkg::mem_response_t scan_response, cpu_response, fetch_response, store_response;

  cpu #(
    .InstructionCacheBytes(CacheBytes), .DataCacheBytes(CacheBytes), .RamBytes(RamBytes), .Quick(!Compact)
  ) cpu (
    .clk_i(clk_cpu_i), .rst_i(rst_core),
    .bus_request_o(bus_request), .bus_response_i(bus_response),
    .ram_request_o(ram_request), .ram_response_i(ram_response),
    .software_irq_i(software_interrupt), .timer_irq_i(timer_interrupt),
    .external_irq_i(external_interrupt), .time_i(mtime),
    .probe_index_i(probe_index), .probe_o(probe),
    .brake_i(brake_request), .brake_o(brake_response), .view_i(view_request), .view_o(view_response),
    .peek_i(peek_request), .peek_o(peek_response),
    .debug_request_i(debug_request), .debug_response_o, .retire_o
  );

  if (Compact) begin : g_no_debug_bridge
    assign {bridge_request, line_use} = '0;
  end else begin : g_debug_bridge
    debug_bridge debug_bridge (
      .clk_i(clk_cpu_i), .rst_i(rst_cpu_i), .line_i(line_heard), .line_o(line_use),
      .request_o(bridge_request), .response_i(debug_response_o), .pc_i(probe.pc), .fatal_i(fatal)
    );
  end

  // Only one of the two may be used at a time.
  assign debug_request = debug_request_i.halt || debug_request_i.valid ? debug_request_i : bridge_request;

  cpu_memory_bridge bridge (
    .clk_cpu_i, .rst_cpu_i, .ram_request_i(ram_request), .ram_response_o(ram_response),
    .clk_ray_i, .rst_ray_i, .mem_request_o(cpu_request), .mem_response_i(cpu_response)
  );

  sdram_pkg::capture_t capture_asked, capture;

  synchronizer #(.Width($bits(capture))) capture_crossing (
    .clk_i(clk_ray_i), .async_i(capture_asked), .sync_o(capture)
  );

  peripherals #(
    .RamBytes(RamBytes), .Lanes(Lanes), .RayHz(RayHz), .FewButtons(FewButtons),
    .UsbSockets(UsbSockets), .Sound(Sound), .Pad(Pad)
  ) peripherals (
    .clk_i(clk_cpu_i), .rst_i(rst_cpu_i),
    .request_i(bus_request), .response_o(bus_response),
    .sdram_capture_o({capture_asked, sdram_phase_o}),
    .software_interrupt_o(software_interrupt), .timer_interrupt_o(timer_interrupt),
    .external_interrupt_o(external_interrupt), .time_o(mtime),
    .uart_guest_o(line_heard), .uart_guest_i(line_use),
    .display_io_o(display_io), .display_rdata_i(display_rdata), .display_flipped_i(display_flipped),
    .text_io_o(text_io), .text_rdata_i(text_rdata),
    .raycaster_io_o(raycaster_io), .raycaster_rdata_i(raycaster_rdata),
    .raycaster_idle_i(raycaster_idle),
    .debugger_io_o(debugger_io), .debugger_rdata_i(debugger_rdata), .buttons_taken_i(buttons_taken),
    .link_i(page_status.link), .link_value_o(watched_register),
    .buttons_i, .debounced_buttons_o(debounced_buttons), .leds_o, .uart_rx_i, .uart_tx_o,
    .flash_cs_n_o, .flash_sck_o, .flash_mosi_o, .flash_miso_i, .sockets_i, .sockets_o
  );

  display #(.Raster(Raster)) display (
    .clk_cpu_i, .rst_cpu_i,
    .display_io_i(display_io), .display_io_rdata_o(display_rdata),
    .text_io_i(text_io), .text_io_rdata_o(text_rdata),
    .flipped_o(display_flipped), .page_o(page_status), .page_i(page_feed),
    .clk_ray_i, .rst_ray_i, .mem_request_o(scan_request), .mem_response_i(scan_response),
    .clk_pix_i, .rst_pix_i, .video_o
  );

  // Plain light is only for a raycaster that lacks the other.
  localparam int Wanted = Effects ? regs_pkg::RaycasterEffectsMask & ~Without : 0;
  localparam settings_pkg::effects_t WantedEffects = settings_pkg::effects_t'(Wanted);
  localparam settings_pkg::effects_t Replaced = '{plain_light: WantedEffects.light, default: '0};

  raycaster #(
    .Lanes(Lanes), .Effects(Wanted & ~int'(Replaced)), .Pace(Pace), .Rings(Rings),
    .CacheLines(Compact || Effects && Pace == 3 ? 128 : 256)
  ) raycaster (
    .clk_cpu_i, .rst_cpu_i,
    .io_i(raycaster_io), .io_rdata_o(raycaster_rdata), .idle_o(raycaster_idle),
    .counters_o(ray_counters),
    .clk_ray_i(clk_raycaster_i), .rst_ray_i,
    .fetch_request_o(fetch_request), .fetch_response_i(fetch_response),
    .store_request_o(store_request), .store_response_i(store_response)
  );

  debugger #(.RamBytes(RamBytes), .Counters(!Compact)) debugger (
    .clk_cpu_i, .rst_cpu_i, .io_i(debugger_io), .io_rdata_o(debugger_rdata),
    .buttons_i(debounced_buttons), .buttons_taken_o(buttons_taken),
    .display_i(page_status), .display_o(page_feed), .watched_register_i(watched_register),
    .rst_core_o(rst_core), .brake_o(brake_request), .brake_i(brake_response),
    .probe_index_o(probe_index), .probe_i(probe), .view_o(view_request), .view_i(view_response),
    .peek_o(peek_request), .peek_i(peek_response),
    .retire_i(retire_o),
    .debug_halt_i(debug_request.halt), .debug_halted_i(debug_response_o.halted), .fatal_o(fatal),
    .ray_idle_i(raycaster_idle), .ray_counters_i(ray_counters),
    .clk_ray_i,
    .traffic_i({sdram_command_o == sdram_pkg::CommandRefresh,
                sdram_command_o == sdram_pkg::CommandActivate,
                store_response.wnext, cpu_response.wnext,
                fetch_response.rvalid, cpu_response.rvalid, scan_response.rvalid})
  );

  memory_system #(
    .ClockHz(RayHz),
    .RowBits(SdramRowBits), .ColumnBits(SdramColumnBits), .DataBits(SdramDataBits)
  ) memory (
    .clk_i(clk_ray_i), .rst_i(rst_ray_i), .capture_i(capture),
    .scan_request_i(scan_request), .scan_response_o(scan_response),
    .cpu_request_i(cpu_request), .cpu_response_o(cpu_response),
    .fetch_request_i(fetch_request), .fetch_response_o(fetch_response),
    .store_request_i(store_request), .store_response_o(store_response),
    .sdram_command_o, .sdram_bank_o, .sdram_address_o,
    .sdram_dqm_o, .sdram_dq_enable_o, .sdram_dq_o, .sdram_dq_i
  );
endmodule
