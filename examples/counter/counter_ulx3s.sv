// The counter on a ULX3S's LCD and DVI outputs. constraints/ulx3s.lpf places the ports.
module counter_ulx3s (
  input  logic       clk_25mhz_i,
  input  logic [2:1] buttons_i,  // fire 2 and fire 1

  output logic [3:0] dvi_o,
  output logic       lcd_clk_o,
  output logic       lcd_de_o,
  output logic       lcd_hsync_n_o,
  output logic       lcd_vsync_n_o,
  output logic [5:0] lcd_red_o,
  output logic [5:0] lcd_green_o,
  output logic [5:0] lcd_blue_o,

  output logic [1:0] esp32_enable_o,
  output logic       program_n_o
);
  // The timing report takes its clocks' names from these nets.
  /* verilator lint_off UNUSEDSIGNAL */  // clk_cpu drives nothing outside `clocks`
  (* keep *) logic clk_cpu, clk_pix, clk_dvi;
  /* verilator lint_on UNUSEDSIGNAL */
  logic rst_pix;
  display_pkg::video_t video;

  /* verilator lint_off PINCONNECTEMPTY */  // only the video clocks are needed
  ecp5_clocks clocks (
    .clk_i(clk_25mhz_i), .restart_i(1'b0), .sdram_phase_i('0),
    .clk_cpu_o(clk_cpu), .clk_pix_o(clk_pix), .clk_dvi_o(clk_dvi), .rst_pix_o(rst_pix),
    .clk_ray_o(), .clk_sdram_o(), .clk_tv_o(), .rst_cpu_o(), .rst_ray_o());
  /* verilator lint_on PINCONNECTEMPTY */

  counter_screen screen (
    .clk_i(clk_pix), .rst_i(rst_pix), .hold_i(buttons_i[1]), .down_i(buttons_i[2]), .video_o(video));

  lcd_pads lcd (.clk_pix_i(clk_pix), .video_i(video), .*);
  dvi_pads dvi (
    .clk_pix_i(clk_pix), .clk_tv_i(1'b0), .clk_dvi_i(clk_dvi), .rst_pix_i(rst_pix), .video_i(video), .dvi_o);

  // A running ESP32 may take over JTAG, and a low PROGRAMN reloads the FPGA.
  assign esp32_enable_o = '0;
  assign program_n_o    = 1'b1;
endmodule
