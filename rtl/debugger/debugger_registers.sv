// The `debugger` block: the state that the buttons, the CPU's stops and the watchdog change.
module debugger_registers
  import debugger_pkg::*, regs_pkg::*;
(
  input  logic                     clk_i,
  input  logic                     rst_i,
  /* verilator lint_off UNUSEDSIGNAL */  // word accesses only
  input  io_pkg::io_request_t      io_i,
  /* verilator lint_on UNUSEDSIGNAL */
  output logic [31:0]              io_rdata_o,
  input  command_e                 command_i,
  input  cpu_pkg::brake_response_t caught_i,
  input  logic                     watchdog_tick_i,
  input  logic [31:0]              pc_i,

  output debugger_state_t          state_o,
  output logic [31:0]              address_o,
  output logic [31:0]              breakpoint_o,
  output logic [7:0]               watchdog_o,
  output logic                     faults_end_o
);
  logic [15:0] offset;
  logic running, timeout;

  assign offset  = io_pkg::word_offset(io_i.offset);
  assign running = state_o.mode == ModeRunning;
  assign timeout = watchdog_tick_i && running && watchdog_o == 1;

  always_ff @(posedge clk_i) begin
    if (!state_o.open) {state_o.page, state_o.mode} <= {PageCpu, ModeRunning};
    if (watchdog_tick_i && running && watchdog_o != 0) watchdog_o <= watchdog_o - 1'b1;

    case (command_i)
      CommandOpenOrClose: state_o.open <= !state_o.open;
      CommandNextPage:    state_o.page <= state_o.page == PageCounters ? PageCpu : state_o.page + 1'b1;
      CommandHaltOrRun:
        state_o.mode <= running || state_o.mode == ModeStepping ? ModeHalted : ModeRunning;
      CommandStep:        state_o.mode <= ModeStepping;
      CommandClock:       state_o.mode <= ModeHalted;
      CommandReset:       {state_o.mode, watchdog_o, faults_end_o} <= {ModeReset, 8'd0, 1'b0};
      CommandBreakpoint: begin
        state_o.armed <= !(state_o.armed && breakpoint_o[31:2] == address_o[31:2]);
        breakpoint_o  <= address_o & DebuggerBreakpointMask;
      end
      CommandUsePc:       address_o <= pc_i;
      CommandLeft:        state_o.digit <= state_o.digit + 1'b1;
      CommandRight:       state_o.digit <= state_o.digit - 1'b1;
      CommandUp, CommandDown:
        address_o <= address_o + ((command_i == CommandUp ? 32'd1 : '1) << {state_o.digit, 2'b00});
      default: ;
    endcase

    if (io_i.valid && io_i.write) begin
      case (offset)
        DebuggerState:      state_o <= io_i.wdata & DebuggerStateMask;
        DebuggerAddress:    address_o <= io_i.wdata;
        DebuggerBreakpoint: breakpoint_o <= io_i.wdata & DebuggerBreakpointMask;
        DebuggerWatchdog:   watchdog_o <= io_i.wdata[7:0];
        DebuggerControl:    faults_end_o <= io_i.wdata[0];
        default: ;
      endcase
    end

    if (caught_i.stepped) state_o.mode <= ModeHalted;
    if (caught_i.breakpoint || caught_i.fatal || timeout) begin
      {state_o.open, state_o.page} <= {1'b1, PageCpu};
      state_o.mode <= caught_i.fatal ? ModeFatal : timeout ? ModeWatchdog : ModeBreakpoint;
    end

    if (rst_i) begin
      {state_o, breakpoint_o, watchdog_o, faults_end_o} <= '0;
      address_o <= DebuggerAddressReset;
    end
  end

  always_ff @(posedge clk_i) begin
    if (io_i.valid) begin
      case (offset)
        DebuggerState:      io_rdata_o <= state_o;
        DebuggerAddress:    io_rdata_o <= address_o;
        DebuggerBreakpoint: io_rdata_o <= breakpoint_o;
        DebuggerWatchdog:   io_rdata_o <= 32'(watchdog_o);
        DebuggerControl:    io_rdata_o <= 32'(faults_end_o);
        default:            io_rdata_o <= '0;
      endcase
    end
  end
endmodule
