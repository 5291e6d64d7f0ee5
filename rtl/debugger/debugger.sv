// The on-screen debugger. docs/reference/debugger.md describes it.
//
// While a page is shown, each vertical blank holds the CPU, copies the memory page's words, has the
// display sample every link, and lets go. It waits for nothing without a time limit.
module debugger
  import debugger_pkg::*;
#(
  parameter int RamBytes = regs_pkg::RamSize,
  parameter bit Counters = 1  // without them, their page shows dashes
) (
  input  logic                      clk_cpu_i,
  input  logic                      rst_cpu_i,
  input  io_pkg::io_request_t       io_i,
  output logic [31:0]               io_rdata_o,
  input  logic [6:0]                buttons_i,  // debounced
  output logic                      buttons_taken_o,

  input  display_pkg::page_status_t display_i,
  output display_pkg::page_feed_t   display_o,
  input  logic [31:0]               watched_register_i,  // the one that display_i.link names, or 0

  output logic                      rst_core_o,  // the CPU's own reset
  output cpu_pkg::brake_request_t   brake_o,
  input  cpu_pkg::brake_response_t  brake_i,
  output logic [4:0]                probe_index_o,
  input  cpu_pkg::probe_t           probe_i,
  output cpu_pkg::view_request_t    view_o,
  input  cpu_pkg::view_response_t   view_i,
  output cpu_pkg::peek_request_t    peek_o,
  input  cpu_pkg::peek_response_t   peek_i,
  input  cpu_pkg::retire_t          retire_i,
  input  logic                      debug_halt_i,  // the debug port overrules this debugger
  input  logic                      debug_halted_i,
  output logic                      fatal_o,       // a fatal trap has stopped the CPU

  input  logic                      ray_idle_i,
  input  settings_pkg::counters_t   ray_counters_i,  // they stand still while ray_idle_i

  input  logic                      clk_ray_i,
  input  traffic_t                  traffic_i
);
  // In cycles from the blank: until the CPU and the tallies are still, and until the memory is
  // given up. The second and SampleCycles must fit in the six lines before the picture.
  localparam int SettleCycles = 8, TimeoutCycles = 2047;
  localparam int BlankCycles = int'(64'd6 * 1056 * regs_pkg::CpuHz / 64'(regs_pkg::PixelHz));
  if (TimeoutCycles + debugger_pages_pkg::SampleCycles + 16 > BlankCycles) begin : g_too_slow
    $error("the pages have more fields than the vertical blank has time for");
  end

  logic clk_i, rst_i;
  assign {clk_i, rst_i} = {clk_cpu_i, rst_cpu_i};

  // What the user wants.

  typedef enum logic [1:0] {Waiting, Settling, Starting, Sampling} phase_e;

  phase_e phase_q;
  command_e command;
  regs_pkg::debugger_state_t state;
  logic [31:0] address, breakpoint;
  logic [7:0] watchdog;
  logic faults_end, stopped, clock_q;

  debugger_buttons buttons (
    .clk_i, .rst_i, .enable_i(phase_q == Waiting), .buttons_i, .open_i(state.open),
    .taken_o(buttons_taken_o), .command_o(command)
  );

  debugger_registers registers (
    .clk_i, .rst_i, .io_i, .io_rdata_o, .command_i(command), .caught_i(brake_i),
    .watchdog_tick_i(display_i.blank && !debug_halted_i), .pc_i(probe_i.pc),
    .state_o(state), .address_o(address), .breakpoint_o(breakpoint), .watchdog_o(watchdog),
    .faults_end_o(faults_end)
  );

  assign stopped = state.mode == ModeHalted || state.mode == ModeBreakpoint ||
                   state.mode == ModeFatal || state.mode == ModeWatchdog;
  assign fatal_o = state.mode == ModeFatal;
  assign brake_o = '{
    hold:       (stopped || phase_q != Waiting) && !clock_q,
    step:       state.mode == ModeStepping,
    armed:      state.armed,
    breakpoint: breakpoint
  };

  always_ff @(posedge clk_i) begin
    clock_q    <= command == CommandClock && stopped;
    rst_core_o <= rst_i || state.mode == ModeReset && !debug_halt_i;
  end

  // Taking a sample.

  logic [$clog2(TimeoutCycles+1)-1:0] waited_q;
  logic shown_q, counting_q, counted_q, moved_q, unmarked_q, late_q, wanted, in_ram, window_busy;
  logic [1:0] page_q;
  text_pkg::marking_e marking_q;
  reading_e reading_q;
  settings_pkg::counters_t ray_counters_q;
  logic ray_busy_q;

  assign wanted = state.open || display_i.asked;
  assign in_ram = cpu_pipeline_pkg::in_region(address, regs_pkg::RamBase, RamBytes);

  always_ff @(posedge clk_i) begin
    if (!stopped || clock_q) moved_q <= 1'b1;
    // Other words are not changed words.
    if (state.page == PageMemory && (command == CommandUp || command == CommandDown ||
                                     command == CommandUsePc)) begin
      unmarked_q <= 1'b1;
    end

    case (phase_q)
      Waiting: begin
        ray_busy_q <= !ray_idle_i;
        if (ray_idle_i) ray_counters_q <= ray_counters_i;
        if (display_i.blank) begin
          {shown_q, counted_q, counting_q, waited_q} <= {wanted, counting_q, 1'b0, 11'd0};
          if (wanted) phase_q <= Settling;
          if (!shown_q) unmarked_q <= 1'b1;
          late_q <= window_busy;
        end
      end
      Settling: begin
        waited_q <= waited_q + 1'b1;
        if (waited_q >= 11'(SettleCycles) && !window_busy || waited_q == 11'(TimeoutCycles)) begin
          phase_q <= Starting;
        end
        reading_q <= !in_ram ? ReadingNotRam : rst_core_o ? ReadingInReset
                   : window_busy || late_q ? ReadingNoAnswer : ReadingDone;
      end
      Starting: begin
        phase_q   <= Sampling;
        page_q    <= state.page;
        marking_q <= unmarked_q ? text_pkg::MarkNone
                   : moved_q ? text_pkg::MarkChanged : text_pkg::MarkMore;
        {moved_q, unmarked_q} <= '0;
      end
      default: if (!display_i.sampling) {phase_q, counting_q} <= {Waiting, 1'b1};
    endcase
    if (rst_i) {phase_q, shown_q, counting_q} <= {Waiting, 2'b00};
  end

  // Where the values come from.

  logic [31:0] word, retired, value;
  logic retired_absent, absent;
  last_trap_t last_trap;
  tally_t tallies[TrafficKinds];

  memory_window window (
    .clk_i, .rst_i(rst_core_o),
    .start_i(phase_q == Settling && waited_q == 4 && state.page == PageMemory && in_ram),
    .first_line_i(mem_pkg::line_t'({address[$clog2(RamBytes)-1:8], 4'd0})), .busy_o(window_busy),
    .peek_o, .peek_i, .index_i(display_i.link[5:0]), .word_o(word)
  );

  retired_list history (
    .clk_i, .rst_i(rst_i || rst_core_o), .retire_i, .faults_end_i(faults_end),
    .go_on_i(command == CommandHaltOrRun || command == CommandStep || command == CommandClock),
    .age_i(display_i.link[3:0]), .pc_o(retired), .absent_o(retired_absent), .trap_o(last_trap)
  );

  traffic_counters traffic (.clk_i(clk_ray_i), .count_i(counting_q), .traffic_i, .tallies_o(tallies));

  assign probe_index_o = display_i.link[4:0];

  debugger_links #(.Counters(Counters)) links (
    .clk_i, .capture_i(phase_q == Starting), .read_i(phase_q == Sampling), .link_i(display_i.link),
    .value_o(value), .absent_o(absent),
    .probe_i, .view_o, .view_i, .word_i(word), .retired_i(retired), .retired_absent_i(retired_absent),
    .watched_register_i, .state_i(state),
    .mode_i(state.mode == ModeRunning && debug_halted_i ? ModeDebugPort : mode_e'(state.mode)),
    .address_i(address), .breakpoint_i(breakpoint), .watchdog_i(watchdog), .trap_i(last_trap),
    .reading_i(reading_q), .ray_busy_i(ray_busy_q), .ray_i(ray_counters_q),
    .counted_i(counted_q), .tallies_i(tallies)
  );

  assign display_o = '{
    show:    shown_q,
    page:    3'(page_q),
    sample:  phase_q == Starting,
    marking: marking_q,
    absent:  absent,
    value:   value
  };
endmodule
