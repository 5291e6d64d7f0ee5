// Every clock from the board's 25 MHz, and resets that last until both PLLs have been locked for
// 128 pixel clocks.
module ulx3s_clocks #(
  parameter int SdramClockDegrees = 240
) (
  input  logic clk_25mhz_i,
  output logic clk_cpu_o,
  output logic clk_ray_o,
  output logic clk_sdram_o,  // clk_ray_o, later by SdramClockDegrees
  output logic clk_pix_o,
  output logic clk_dvi_o,    // five times clk_pix_o, and in step with it
  output logic rst_cpu_o,
  output logic rst_ray_o,
  output logic rst_pix_o
);
  import regs_pkg::*;

  logic system_locked, video_locked, locked;

  pll #(
    .MainHz(RayHz), .SecondHz(CpuHz), .ShiftedDegrees(SdramClockDegrees)
  ) system_pll (
    .clk_i(clk_25mhz_i), .locked_o(system_locked),
    .clk_main_o(clk_ray_o), .clk_second_o(clk_cpu_o), .clk_shifted_o(clk_sdram_o)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // video needs no shifted clock
  pll #(.MainHz(5 * PixelHz), .SecondHz(PixelHz)) video_pll (
    .clk_i(clk_25mhz_i), .locked_o(video_locked),
    .clk_main_o(clk_dvi_o), .clk_second_o(clk_pix_o), .clk_shifted_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */

  // Configuration gives flip-flops their initial values.
  logic [7:0] settled_q = '0;

  synchronizer lock (.clk_i(clk_pix_o), .async_i(system_locked && video_locked), .sync_o(locked));

  always_ff @(posedge clk_pix_o) begin
    if (!locked) settled_q <= '0;
    else if (!settled_q[7]) settled_q <= settled_q + 1'b1;
  end

  reset_synchronizer cpu_reset (.clk_i(clk_cpu_o), .run_i(settled_q[7]), .rst_o(rst_cpu_o));
  reset_synchronizer ray_reset (.clk_i(clk_ray_o), .run_i(settled_q[7]), .rst_o(rst_ray_o));
  reset_synchronizer pix_reset (.clk_i(clk_pix_o), .run_i(settled_q[7]), .rst_o(rst_pix_o));
endmodule
