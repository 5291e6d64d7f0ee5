// Every clock from the board's oscillator, and resets that last until both PLLs have been locked for
// 128 pixel clocks.
module ecp5_clocks #(
  parameter int InputHz           = 25_000_000,
  parameter int Raster            = display_pkg::RasterSvga,
  parameter int RayHz             = regs_pkg::RayHz,
  parameter int SdramClockDegrees = 240
) (
  input  logic       clk_i,
  input  logic       restart_i,      // asynchronous; begins the resets again
  input  logic [3:0] sdram_phase_i,  // on clk_cpu_o; signed, in steps of 208 ps: 7.5 degrees at 100 MHz
  output logic       clk_cpu_o,
  output logic       clk_ray_o,
  output logic       clk_sdram_o,    // clk_ray_o, later by SdramClockDegrees and sdram_phase_i
  output logic       clk_pix_o,
  output logic       clk_tv_o,       // for RasterTv only: four fifths of clk_pix_o
  output logic       clk_dvi_o,      // five times clk_pix_o, or clk_tv_o, and in step with it
  output logic       rst_cpu_o,
  output logic       rst_ray_o,
  output logic       rst_pix_o
);
  import regs_pkg::CpuHz;

  localparam int SystemVcoHz = 600_000_000;
  // For a pixel clock of 40, 33.33 or 25 MHz.
  localparam int VideoVcoHz = Raster == display_pkg::RasterSvga ? 600_000_000 : 500_000_000;
  localparam int DviDivider = Raster == display_pkg::RasterLcd25 ? 4 : 3;

  if (SystemVcoHz % RayHz != 0 || SystemVcoHz % CpuHz != 0) begin : g_bad_rate
    $error("The PLL cannot make these rates exactly");
  end

  logic system_locked, video_locked, step_earlier, step_n;

  phase_stepper stepper (
    .clk_i(clk_cpu_o), .phase_i(sdram_phase_i), .earlier_o(step_earlier), .step_n_o(step_n)
  );

  /* verilator lint_off PINCONNECTEMPTY */  // spare outputs; no video clock could be fed back
  pll #(
    .InputHz(InputHz), .VcoHz(SystemVcoHz), .FedBackHz(RayHz), .SecondDivider(SystemVcoHz / CpuHz),
    .ThirdDivider(SystemVcoHz / RayHz), .ThirdDegrees(SdramClockDegrees), .PhaseSource("ENABLED")
  ) system_pll (
    .clk_i, .locked_o(system_locked), .earlier_i(step_earlier), .step_n_i(step_n),
    .clk_fed_back_o(clk_ray_o), .clk_second_o(clk_cpu_o), .clk_third_o(clk_sdram_o), .clk_fourth_o()
  );

  if (Raster == display_pkg::RasterTv) begin : g_tv
    // The format asks for 25.2 MHz within 0.5%. That can be made from 50 MHz, and not from 25.
    pll #(
      .InputHz(CpuHz), .InputDivider(5), .VcoHz(630_000_000), .FedBackHz(90_000_000),
      .SecondDivider(25), .ThirdDivider(5), .FourthDivider(20)
    ) video_pll (
      .clk_i(clk_cpu_o), .locked_o(video_locked), .earlier_i(1'b1), .step_n_i(1'b1),
      .clk_fed_back_o(), .clk_second_o(clk_tv_o), .clk_third_o(clk_dvi_o), .clk_fourth_o(clk_pix_o)
    );
  end else begin : g_monitor
    pll #(
      .InputHz(InputHz), .VcoHz(VideoVcoHz), .SecondDivider(5 * DviDivider), .ThirdDivider(DviDivider)
    ) video_pll (
      .clk_i, .locked_o(video_locked), .earlier_i(1'b1), .step_n_i(1'b1),
      .clk_fed_back_o(), .clk_second_o(clk_pix_o), .clk_third_o(clk_dvi_o), .clk_fourth_o()
    );
    assign clk_tv_o = 1'b0;
  end
  /* verilator lint_on PINCONNECTEMPTY */

  power_on_resets resets (
    .clk_cpu_i(clk_cpu_o), .clk_ray_i(clk_ray_o), .clk_pix_i(clk_pix_o),
    .locked_i(system_locked && video_locked && !restart_i), .rst_cpu_o, .rst_ray_o, .rst_pix_o
  );
endmodule
