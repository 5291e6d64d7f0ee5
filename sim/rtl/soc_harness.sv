// The SoC as the RTL machine sees it: its pins, and its debug port and trace as plain signals.
// The reset and the debug request pass through registers, because Verilator evaluates all logic
// that follows a top-level input once more at every clock edge, rising or falling.
module soc_harness #(
  parameter int Lanes           = 6,
  parameter int Effects         = 0,
  parameter int Without         = 0,
  parameter int Pace            = 3,
  parameter int Rings           = 4,
  parameter int CacheBytes      = 16384,
  parameter int Compact         = 0,
  parameter int FewButtons      = 0,
  parameter int UsbSockets      = 1,
  parameter int Sound           = 1,
  parameter int Pad             = 0,
  parameter int RayHz           = regs_pkg::RayHz,
  parameter int SdramRowBits    = 13,
  parameter int SdramColumnBits = 9,
  parameter int SdramDataBits   = 16
) (
  input  logic        clk_cpu_i,
  input  logic        clk_ray_i,
  input  logic        clk_raycaster_i,
  input  logic        clk_pix_i,
  input  logic        rst_i,
  output logic        raycaster_active_o,  // it is drawing, being written to or in reset

  input  logic [6:0]  buttons_i,
  output logic [7:0]  leds_o,
  input  logic        uart_rx_i,
  output logic        uart_tx_o,
  output logic        flash_cs_n_o,
  output logic        flash_sck_o,
  output logic        flash_mosi_o,
  input  logic        flash_miso_i,
  input  logic [6:0]  sockets_i,  // as io_pkg has them
  output logic [20:0] sockets_o,
  output logic [3:0]  sdram_phase_o,
  output logic [3:0]  sdram_command_o,
  output logic [1:0]  sdram_bank_o,
  output logic        sdram_dq_enable_o,

  output logic [SdramRowBits-1:0]    sdram_address_o,
  output logic [SdramDataBits/8-1:0] sdram_dqm_o,
  output logic [SdramDataBits-1:0]   sdram_dq_o,
  input  logic [SdramDataBits-1:0]   sdram_dq_i,

  output logic [23:0] lcd_rgb_o,
  output logic        lcd_enable_o,
  output logic        lcd_hsync_n_o,
  output logic        lcd_vsync_n_o,

  // As cpu_pkg::debug_request_t and debug_response_t.
  input  logic        debug_halt_i,
  input  logic        debug_valid_i,
  input  logic [2:0]  debug_command_i,
  input  logic        debug_write_i,
  input  logic [31:0] debug_address_i,
  input  logic [31:0] debug_wdata_i,
  output logic        debug_halted_o,
  output logic        debug_done_o,
  output logic        debug_error_o,
  output logic [31:0] debug_rdata_o,

  // An instruction retires, or a trap is taken: then the store's address and value below are mtval
  // and mcause.
  output logic        retired_o,
  output logic        trapped_o,
  output logic [31:0] pc_o,
  output logic [31:0] instruction_o,
  output logic [4:0]  rd_o,  // the register written, or 0; it gets store_value_o

  // The store that retires in this cycle, if the strobe is not 0.
  output logic [3:0]  store_strobe_o,
  output logic [31:0] store_address_o,
  output logic [31:0] store_value_o,

  // For a recording: the sound block has just taken this from its queue.
  output logic        sampled_o,
  output logic [31:0] sample_o,

  // For the lockstep check: when a picture is finished, and whether the debugger covers the screen.
  output logic        raycaster_idle_o,
  output logic        page_shown_o,

  // The on-screen debugger holds the CPU: for any reason, after a fatal trap, or in reset.
  output logic        stopped_o,
  output logic        fatal_o,
  output logic        cpu_reset_o,

  // For the profile: totals that advance while counting_i is high, from any value.
  input  logic        counting_i,
  output logic [31:0] code_misses_o,
  output logic [31:0] data_misses_o,
  output logic [31:0] drawing_cycles_o,  // CPU clocks
  output logic [31:0] passes_o,
  output logic [31:0] retries_o,
  output logic [31:0] scan_lines_o,
  output logic [31:0] cpu_lines_o,
  output logic [31:0] fetch_lines_o,
  output logic [31:0] store_lines_o
);
  logic rst_cpu_q, rst_ray_q, rst_pix_q;
  cpu_pkg::debug_request_t debug_request_q;
  /* verilator lint_off UNUSEDSIGNAL */  // of these, only what the ports show is needed
  cpu_pkg::debug_response_t debug_response;
  cpu_pkg::retire_t retire;
  display_pkg::video_t video;
  /* verilator lint_on UNUSEDSIGNAL */

  always_ff @(posedge clk_ray_i) rst_ray_q <= rst_i;
  always_ff @(posedge clk_pix_i) rst_pix_q <= rst_i;
  always_ff @(posedge clk_cpu_i) begin
    rst_cpu_q <= rst_i;
    debug_request_q <= '{
        halt: debug_halt_i,
        catches: '0,
        valid: debug_valid_i,
        command: cpu_pkg::debug_command_e'(debug_command_i),
        write: debug_write_i,
        address: debug_address_i,
        wdata: debug_wdata_i
    };
  end

  soc #(
    .Lanes(Lanes), .Effects(Effects != 0), .Without(Without), .Pace(Pace), .Rings(Rings),
    .CacheBytes(CacheBytes), .Compact(Compact != 0),
    .FewButtons(FewButtons != 0), .UsbSockets(UsbSockets), .Sound(Sound != 0), .Pad(Pad != 0), .RayHz(RayHz),
    .SdramRowBits(SdramRowBits), .SdramColumnBits(SdramColumnBits), .SdramDataBits(SdramDataBits)
  ) soc (
    .rst_cpu_i       (rst_cpu_q),
    .rst_ray_i       (rst_ray_q),
    .rst_pix_i       (rst_pix_q),
    .debug_request_i (debug_request_q),
    .debug_response_o(debug_response),
    .retire_o        (retire),
    .video_o         (video),
    .*
  );

  assign lcd_rgb_o     = video.rgb;
  assign lcd_enable_o  = video.sync.lcd_enable;
  assign lcd_hsync_n_o = !video.sync.hsync;
  assign lcd_vsync_n_o = !video.sync.vsync;

  assign debug_halted_o = debug_response.halted;
  assign debug_done_o   = debug_response.done;
  assign debug_error_o  = debug_response.error;
  assign debug_rdata_o  = debug_response.rdata;

  assign retired_o       = retire.valid && !retire.trap;
  assign trapped_o       = retire.valid && retire.trap;
  assign pc_o            = retire.pc;
  assign instruction_o   = retire.instruction;
  assign rd_o            = retire.rd;
  assign store_strobe_o  = retired_o ? retire.strobe : '0;
  assign store_address_o = retire.address;
  assign store_value_o   = retire.value;

  if (Sound != 0) begin : g_sound
    logic [1:0][11:0] playing;

    always_ff @(posedge clk_cpu_i) sampled_o <= soc.peripherals.g_sound.sound.pop;
    assign playing  = soc.peripherals.g_sound.sound.playing_q;
    assign sample_o = {playing[1], 4'd0, playing[0], 4'd0};
  end else begin : g_no_sound
    assign {sampled_o, sample_o} = '0;
  end

  assign raycaster_active_o = rst_cpu_q || !soc.raycaster_idle ||
                              soc.raycaster_io.valid && soc.raycaster_io.write;

  assign raycaster_idle_o = soc.raycaster_idle;
  assign page_shown_o     = soc.page_feed.show;
  assign stopped_o        = soc.debugger.stopped || soc.rst_core;
  assign fatal_o          = soc.fatal;
  assign cpu_reset_o      = soc.rst_core;

  always_ff @(posedge clk_cpu_i) begin
    if (counting_i) begin
      code_misses_o    <= code_misses_o + 32'(soc.cpu.code_taken);
      data_misses_o    <= data_misses_o + 32'(soc.cpu.data_taken);
      drawing_cycles_o <= drawing_cycles_o + 32'(!soc.raycaster_idle);
    end
  end

  always_ff @(posedge clk_ray_i) begin
    if (counting_i) begin
      passes_o      <= passes_o + $countones(soc.raycaster.passed);
      retries_o     <= retries_o + $countones(soc.raycaster.retried);
      scan_lines_o  <= scan_lines_o + 32'(soc.scan_request.valid && soc.scan_response.ready);
      cpu_lines_o   <= cpu_lines_o + 32'(soc.cpu_request.valid && soc.cpu_response.ready);
      fetch_lines_o <= fetch_lines_o + 32'(soc.fetch_request.valid && soc.fetch_response.ready);
      store_lines_o <= store_lines_o + 32'(soc.store_request.valid && soc.store_response.ready);
    end
  end
endmodule
