// Connects the links of rtl/display/debugger_pages.txt. To watch another signal, give it a field
// there and a line in the first `case` here.
// Latency: 1 cycle. Nothing moves unless read_i is high.
module debugger_links
  import debugger_pkg::*, debugger_pages_pkg::*, cpu_pkg::*;
#(
  parameter bit Counters = 1
) (
  input  logic                      clk_i,
  input  logic                      capture_i,  // the cycle before the first read
  input  logic                      read_i,
  input  text_pkg::link_t           link_i,
  output logic [31:0]               value_o,
  output logic                      absent_o,

  // These answer link_i a cycle later.
  input  probe_t                    probe_i,
  output view_request_t             view_o,
  input  view_response_t            view_i,
  input  logic [31:0]               word_i,
  // These answer it at once.
  input  logic [31:0]               watched_register_i,
  input  logic [31:0]               retired_i,
  input  logic                      retired_absent_i,

  /* verilator lint_off UNUSEDSIGNAL */  // the gaps, and the mode, which mode_i refines
  input  regs_pkg::debugger_state_t state_i,
  /* verilator lint_on UNUSEDSIGNAL */
  input  mode_e                     mode_i,
  input  logic [31:0]               address_i,
  input  logic [31:0]               breakpoint_i,
  input  logic [7:0]                watchdog_i,
  input  last_trap_t                trap_i,
  input  reading_e                  reading_i,
  input  logic                      ray_busy_i,
  input  settings_pkg::counters_t   ray_i,
  input  logic                      counted_i,
  input  tally_t                    tallies_i[TrafficKinds]
);
  localparam int NoTrap = 12;  // among the `cause` names

  typedef enum logic [2:0] {FromHere, FromWindow, FromProbe, FromView, FromName} source_e;

  source_e source_q;
  logic [31:0] value_q;
  logic absent_q, crashed;
  logic [6:0] mnemonic;

  assign crashed = mode_i == ModeFatal || trap_i.ended;

  // Whether a link is in the range of up to 2^bits that starts at `first`.
  function automatic logic in_range(text_pkg::link_t link, text_pkg::link_t first, int bits);
    return link >> bits == first >> bits;
  endfunction

  always_ff @(posedge clk_i) begin
    if (read_i) begin
      {source_q, absent_q, value_q} <= {FromHere, 1'b0, watched_register_i};
      case (link_i)
        LinkPage:       value_q <= 32'(state_i.page);
        LinkState:      value_q <= 32'(mode_i);
        LinkModel:      value_q <= '0;
        LinkPc:         value_q <= probe_i.pc;
        LinkAddress:    value_q <= address_i;
        LinkCursor:     value_q <= 32'(state_i.digit);
        LinkBreakpoint: {absent_q, value_q} <= {!state_i.armed, breakpoint_i};
        LinkBase:       value_q <= address_i >> 8;
        LinkReading:    value_q <= 32'(reading_i);
        LinkWatchdog:   {absent_q, value_q} <= {watchdog_i == 0, 32'(watchdog_i)};
        LinkRayBusy:    value_q <= 32'(ray_busy_i);
        LinkRayCycles:  if (Counters) value_q <= ray_i.cycles; else absent_q <= 1'b1;
        LinkRayPasses:  if (Counters) value_q <= ray_i.passes; else absent_q <= 1'b1;
        LinkRayRetries: if (Counters) value_q <= ray_i.retries; else absent_q <= 1'b1;
        LinkRayFills:   if (Counters) value_q <= ray_i.fills; else absent_q <= 1'b1;
        LinkRayHits:    if (Counters) value_q <= ray_i.hits; else absent_q <= 1'b1;
        LinkTrap:       value_q <= trap_i.any ? 32'(trap_i.name) : NoTrap;
        LinkCrash:      value_q <= 32'(crashed);
        LinkCrashCause: value_q <= crashed ? 32'(trap_i.name) : NoTrap;
        LinkCrashPc:    {absent_q, value_q} <= {!crashed, trap_i.pc, 2'b00};
        LinkMstatus, LinkMie, LinkMip, LinkMtvec, LinkMepc, LinkMcause, LinkMtval, LinkMcycle:
          source_q <= FromView;
        default: ;
      endcase

      if (in_range(link_i, LinkWord0, 6)) begin
        {source_q, absent_q} <= {FromWindow, state_i.page != PageMemory || reading_i != ReadingDone};
      end
      if (in_range(link_i, LinkX0, 5)) source_q <= FromProbe;
      if (in_range(link_i, LinkRetired0, 4)) {absent_q, value_q} <= {retired_absent_i, retired_i};
      for (int k = 0; k < TrafficKinds; k++) begin
        if (link_i == LinkTraffic0 + 8'(k)) begin
          {absent_q, value_q} <= Counters ? {!counted_i, 32'(tallies_i[k])} : {1'b1, 32'd0};
        end
      end
      for (int s = 0; s < Stages; s++) begin
        if (link_i == LinkStageFlags0 + 8'(s) || link_i == LinkStagePc0 + 8'(s) ||
            link_i == LinkStageWord0 + 8'(s)) begin
          source_q <= FromView;
        end
        if (link_i == LinkStageName0 + 8'(s)) source_q <= FromName;
      end
    end
  end

  always_comb begin
    view_o = '{capture: capture_i, read: read_i, item: ViewWord, stage: link_i[2:0]};
    if (in_range(link_i, LinkStageFlags0, 3)) view_o.item = ViewFlags;
    if (in_range(link_i, LinkStagePc0, 3)) view_o.item = ViewPc;
    case (link_i)
      LinkMstatus:          view_o.item = ViewMstatus;
      LinkMie:              view_o.item = ViewMie;
      LinkMip:              view_o.item = ViewMip;
      LinkMtvec:            view_o.item = ViewMtvec;
      LinkMepc:             view_o.item = ViewMepc;
      LinkMcause:           view_o.item = ViewMcause;
      LinkMtval:            view_o.item = ViewMtval;
      LinkMcycle:           view_o.item = ViewMcycle;
      default: ;
    endcase
  end

  cpu_mnemonic namer (.instruction_i(view_i.value), .number_o(mnemonic));

  always_comb begin
    case (source_q)
      FromWindow: value_o = word_i;
      FromProbe:  value_o = probe_i.value;
      FromView:   value_o = view_i.value;
      FromName:   value_o = 32'(mnemonic);
      default:    value_o = value_q;
    endcase
    absent_o = source_q == FromView || source_q == FromName ? view_i.absent : absent_q;
  end
endmodule
