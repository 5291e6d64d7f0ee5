// Every clock from the board's 27 MHz, and resets that last until both PLLs have been locked for
// 128 pixel clocks. The CPU's and the pixels' clocks are a thousandth slow.
module tangnano20k_clocks #(
  parameter int Raster = display_pkg::RasterSvga,
  parameter int RayHz  = 64_800_000
) (
  input  logic       clk_27mhz_i,
  input  logic       restart_i,      // asynchronous; begins the resets again
  input  logic [3:0] sdram_phase_i,  // on clk_cpu_o; signed, in steps of 7.5 degrees
  output logic       clk_cpu_o,
  output logic       clk_ray_o,
  output logic       clk_sdram_o,    // clk_ray_o, later by 247.5 degrees and sdram_phase_i
  output logic       clk_pix_o,
  output logic       clk_dvi_o,      // 199.8 MHz: five times the default raster's clk_pix_o
  output logic       rst_cpu_o,
  output logic       rst_ray_o,
  output logic       rst_pix_o
);
  localparam int RayStepHz = 27_000_000 / 5;
  localparam bit Svga = Raster == display_pkg::RasterSvga;

  if (RayHz % RayStepHz != 0) $error("RayHz must be a multiple of 5.4 MHz");

  // The PLL's steps are three times as long, and it takes the nearest.
  function automatic logic [3:0] sixteenths_for(logic [3:0] phase);
    logic [15:0][3:0] nearest;
    for (int steps = -8; steps < 8; steps++) nearest[4'(steps)] = 4'((33 + steps + 1) / 3);
    return nearest[phase];
  endfunction

  logic [3:0] delay_q;
  logic ray_locked, video_locked, clk_by_even, clk_by_other;

  always_ff @(posedge clk_cpu_o) delay_q <= sixteenths_for(sdram_phase_i);

  /* verilator lint_off PINCONNECTEMPTY */  // spare outputs
  pll #(.Times(RayHz / RayStepHz), .Over(5), .VcoTimes(16)) ray_pll (
    .clk_27mhz_i, .delay_i(delay_q), .locked_o(ray_locked),
    .clk_o(clk_ray_o), .clk_delayed_o(clk_sdram_o), .clk_divided_o()
  );

  // The PLL divides by even numbers, and the other divider by 4 or 5. The CPU takes a quarter.
  pll #(
    .Times(37), .Over(5), .VcoTimes(4), .Divider(Svga ? 4 : Raster == display_pkg::RasterLcd25 ? 8 : 6)
  ) video_pll (
    .clk_27mhz_i, .delay_i('0), .locked_o(video_locked),
    .clk_o(clk_dvi_o), .clk_delayed_o(), .clk_divided_o(clk_by_even)
  );
  /* verilator lint_on PINCONNECTEMPTY */

  CLKDIV #(.DIV_MODE(Svga ? "5" : "4")) divider (
    .HCLKIN(clk_dvi_o), .RESETN(video_locked), .CALIB(1'b0), .CLKOUT(clk_by_other)
  );
  assign clk_cpu_o = Svga ? clk_by_even : clk_by_other;
  assign clk_pix_o = Svga ? clk_by_other : clk_by_even;

  power_on_resets resets (
    .clk_cpu_i(clk_cpu_o), .clk_ray_i(clk_ray_o), .clk_pix_i(clk_pix_o),
    .locked_i(ray_locked && video_locked && !restart_i), .rst_cpu_o, .rst_ray_o, .rst_pix_o
  );
endmodule
