// `sdram_refresh_timer` keeps its half of the contract in refresh_pkg.
module refresh_timer_proof (
  input logic clk_i
);
  import refresh_pkg::*;

  logic rst, refresh, warm;

  power_on reset (.clk_i, .rst_o(rst));
  sdram_refresh_timer dut (.clk_i, .rst_i(rst), .refresh_o(refresh), .warm_o(warm));

  logic [14:0] since_q;  // cycles since the last request, or the reset
  logic [3:0] requests_q;

  always_ff @(posedge clk_i) begin
    since_q <= refresh ? 15'd1 : since_q + 1'b1;
    if (refresh && requests_q < WarmUp) requests_q <= requests_q + 1'b1;
    if (rst) {since_q, requests_q} <= '0;
  end

  localparam int Silent = PowerUp / MostApart;  // ticks that ask for nothing
  logic [10:0] phase;                           // cycles since the last tick
  assign phase = 11'(MostApart - 2) - dut.count_q;

  always_comb begin
    if (!rst) begin
      waits_for_power: assert (!refresh || requests_q != 0 || since_q >= PowerUp);
      asks_often_enough: assert (requests_q == 0 || since_q <= MostApart);
      asks_seldom_enough: assert (!refresh || since_q >= LeastApart);
      warms_up_first: assert (!warm || requests_q == WarmUp);

      lemma_phase: assert (phase < MostApart && (!refresh || (phase == 0 && dut.ticks_q > Silent)));
      lemma_since: assert (since_q == (requests_q == 0 ? dut.ticks_q * MostApart + phase :
                                       refresh ? MostApart : phase));
      lemma_powered: assert (dut.powered_q == (dut.ticks_q > Silent || (dut.ticks_q == Silent && phase != 0)));
      lemma_requests: assert (dut.ticks_q <= Silent ? requests_q == 0 :
                              warm || requests_q + refresh + Silent == dut.ticks_q);
      lemma_warm: assert (warm ? dut.ticks_q == Silent + WarmUp :
                          dut.ticks_q < Silent + WarmUp || (dut.ticks_q == Silent + WarmUp && refresh));

      asks_again_when_warm: cover (warm && refresh);
    end
  end
endmodule
