// The SDRAM's commands, and the worst timings of the chips that the boards carry.
package sdram_pkg;
  // {CS#, RAS#, CAS#, WE#}
  typedef enum logic [3:0] {
    CommandLoadMode  = 4'b0000,
    CommandRefresh   = 4'b0001,
    CommandPrecharge = 4'b0010,
    CommandActivate  = 4'b0011,
    CommandWrite     = 4'b0100,
    CommandRead      = 4'b0101,
    CommandNop       = 4'b0111
  } command_e;

  // Which clock edge takes a read's data, if not the one that the latencies add up to.
  typedef struct packed {
    logic earlier;
    logic later;
  } capture_t;

  localparam int CasLatency = 3;
  localparam int WarmUpRefreshes = 8;

  // In nanoseconds, rounded up.
  localparam int PowerUpNs = 200_000;
  localparam int RcdNs = 21;  // activate to read or write
  localparam int RpNs  = 21;  // precharge to activate or refresh
  localparam int RasNs = 45;  // activate to precharge
  localparam int RcNs  = 68;  // activate or refresh to the next of either
  localparam int WrNs  = 14;  // last word written to precharge
  localparam int RefreshNs = 7_800;  // at most

  function automatic int cycles_for(int ns, int hz);
    return int'((longint'(ns) * hz + 999_999_999) / 1_000_000_000);
  endfunction
endpackage
