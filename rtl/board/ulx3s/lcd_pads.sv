// Sends the video to an LCD on the header.
module lcd_pads #(
  parameter bit ClockInverted = 0  // for a panel that samples on the rising edge
) (
  input  logic                clk_pix_i,
  /* verilator lint_off UNUSEDSIGNAL */  // DVI's enable, and the low bits of each colour
  input  display_pkg::video_t video_i,
  /* verilator lint_on UNUSEDSIGNAL */

  output logic                lcd_clk_o,
  output logic                lcd_de_o,
  output logic                lcd_hsync_n_o,
  output logic                lcd_vsync_n_o,
  output logic [5:0]          lcd_red_o,
  output logic [5:0]          lcd_green_o,
  output logic [5:0]          lcd_blue_o
);
  clock_pad #(.Inverted(ClockInverted)) clock (.clk_i(clk_pix_i), .pad_o(lcd_clk_o));
  output_pads #(.Width(21)) outputs (
    .clk_i(clk_pix_i),
    .data_i({video_i.sync.lcd_enable, !video_i.sync.hsync, !video_i.sync.vsync,
             video_i.rgb[23:18], video_i.rgb[15:10], video_i.rgb[7:2]}),
    .pads_o({lcd_de_o, lcd_hsync_n_o, lcd_vsync_n_o, lcd_red_o, lcd_green_o, lcd_blue_o})
  );
endmodule
