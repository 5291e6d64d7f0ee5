// Says when the SDRAM needs a refresh: never during its power-up wait, then at a steady rate.
module sdram_refresh_timer #(
  parameter int ClockHz = 100_000_000
) (
  input  logic clk_i,
  input  logic rst_i,
  output logic refresh_o,  // for one cycle
  output logic warm_o      // the refreshes that must precede the mode load have been asked for
);
  import sdram_pkg::*;

  // The controller first finishes the request that it has begun, which takes less than this.
  localparam int Lateness = 40;
  localparam int Interval = cycles_for(RefreshNs, ClockHz) - Lateness;
  localparam int PowerUpTicks = cycles_for(PowerUpNs, ClockHz) / Interval;
  localparam int WarmTicks = PowerUpTicks + WarmUpRefreshes;
  localparam int CountBits = $clog2(Interval) + 1;
  localparam int TickBits = $clog2(WarmTicks + 1);

  logic [CountBits-1:0] count_q;  // down to -1
  logic [TickBits-1:0] ticks_q;
  logic tick, powered_q;

  assign tick = count_q[CountBits-1];

  always_ff @(posedge clk_i) begin
    count_q <= tick || rst_i ? CountBits'(Interval - 2) : count_q - 1'b1;
    if (tick && !warm_o) ticks_q <= ticks_q + 1'b1;
    if (ticks_q == TickBits'(PowerUpTicks)) powered_q <= 1'b1;
    warm_o    <= ticks_q == TickBits'(WarmTicks);
    refresh_o <= tick && powered_q;
    if (rst_i) {ticks_q, powered_q, warm_o, refresh_o} <= '0;
  end
endmodule
