// Counts what the SDRAM does while count_i is high, from 0 each time.
// The tallies stand still from three cycles after it falls, and any clock may then read them.
module traffic_counters
  import debugger_pkg::*;
(
  input  logic     clk_i,
  input  logic     count_i,  // asynchronous
  input  traffic_t traffic_i,
  output tally_t   tallies_o[TrafficKinds]
);
  logic count, counting_q, clear_q;
  traffic_t traffic_q;

  synchronizer count_sync (.clk_i, .async_i(count_i), .sync_o(count));

  always_ff @(posedge clk_i) begin
    {counting_q, clear_q} <= {count, count && !counting_q};
    if (count) traffic_q <= traffic_i;
    if (counting_q) begin
      for (int k = 0; k < TrafficKinds; k++) begin
        tallies_o[k] <= clear_q ? '0 : tallies_o[k] + tally_t'(traffic_q[k]);
      end
    end
  end
endmodule
